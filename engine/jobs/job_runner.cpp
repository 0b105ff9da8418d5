#include "alea/app/play/job_runner.hpp"

#include "alea/app/render/each_game.hpp"
#include "alea/sim/runner.hpp"
#include "alea/validate/stopping.hpp"

namespace alea::app {
namespace {

// Writing rows is far slower than playing, so with `--each` the games come a few at a time.
constexpr std::uint64_t kRowsAtOnce = 1U << 14U;

}  // namespace

// One job's games, added to those that an earlier run left.
class JobRunner::Fold {
 public:
  Fold(JobRunner& runner, const Job& job)
      : runner_(runner),
        options_(runner.options_),
        job_(job),
        goal_(options_.shard ? options_.shard->of(job.games) : sim::Range{0, job.games}),
        expected_(static_cast<double>(goal_.size())) {
    const auto prepare = [&] {
      engine_ = job.engine(options_.kernel, goal_.size());
      return job.policy().text();
    };
    const std::string policy =
        runner.crew_ ? runner.crew_->prepare(job.number, prepare) : prepare();
    {
      const std::scoped_lock lock(runner.mutex_);
      played_ = runner.ledger_.start_of(job, policy, goal_);
    }
    if (options_.each) rewrite_rows();
    const std::scoped_lock lock(runner.mutex_);
    runner.under_way_[job.number] = &job;
    runner.rows_are_whole_ = true;
    if (!engine_->remark.empty() && !std::exchange(runner.has_remarked_, true))
      options_.tell(engine_->remark);
    runner.meter_.note_start(engine_->kernel());
    runner.meter_.note_progress(job.number, 0, share_done(played_));
  }

  ~Fold() {
    const std::scoped_lock lock(runner_.mutex_);
    runner_.under_way_.erase(job_.number);
  }

  Fold(const Fold&) = delete;
  Fold& operator=(const Fold&) = delete;

  const Played& run() {
    while (!meets_rule() && reached() < goal_.end) {
      std::uint64_t end =
          job_.rule ? std::min(goal_.end, validate::next_look(reached())) : goal_.end;
      expected_ = std::clamp(expected_, static_cast<double>(end - goal_.begin),
                             static_cast<double>(goal_.size()));
      if (options_.each) end = std::min(end, reached() + kRowsAtOnce);
      play({reached(), end});
    }
    const std::scoped_lock lock(runner_.mutex_);
    runner_.meter_.note_progress(job_.number, 0, 1);
    runner_.meter_.note_end();
    return played_;
  }

 private:
  std::uint64_t reached() const { return played_.ranges[0].end; }
  double share_done(const Played& played) const {
    return std::min(1.0, static_cast<double>(played.tally.games) / expected_);
  }

  // A run is looked at only after fixed numbers of games, wherever it was interrupted.
  bool meets_rule() {
    if (!job_.rule || reached() == 0) return false;
    if (reached() < goal_.end && validate::next_look(reached() - 1) != reached()) return false;
    const Outlook outlook = job_.rule(played_.tally);
    expected_ = outlook.games_needed;
    played_.stopped = outlook.stop.value_or(Stopped::games);
    return outlook.stop.has_value();
  }

  void play(sim::Range games) {
    const Tally before = played_.tally;
    const sim::Observer observe = [&](const Tally& more) {
      const sim::Range fresh{reached(), games.begin + more.games};
      played_.tally = before;
      played_.tally += more;
      played_.ranges[0].end = fresh.end;
      const std::string rows = options_.each ? rows_of(fresh) : "";
      const std::scoped_lock lock(runner_.mutex_);
      runner_.ledger_.write_rows(rows);
      runner_.ledger_.record(played_);
      runner_.meter_.note_progress(job_.number, fresh.size(), share_done(played_));
    };
    if (runner_.crew_) return runner_.crew_->run(*engine_, job_, games, observe);
    sim::run(*engine_, job_.seed, games, observe);
  }

  std::string rows_of(sim::Range games) const {
    return each_game_rows(*engine_, job_.seed, games, job_.measures);
  }

  // The file is written anew, so it needs the games of earlier runs again.
  void rewrite_rows() {
    const auto write = [&](const std::string& rows) {
      const std::scoped_lock lock(runner_.mutex_);
      runner_.ledger_.write_rows(rows);
    };
    write(each_game_header(job_.measures));
    for (std::uint64_t game = goal_.begin; game < reached(); game += kRowsAtOnce) {
      write(rows_of({game, std::min(reached(), game + kRowsAtOnce)}));
    }
  }

  JobRunner& runner_;
  const Options& options_;
  const Job& job_;
  sim::Range goal_;
  double expected_;  // games in all, for the progress bar
  std::unique_ptr<sim::Engine> engine_;
  Played played_;
};

JobRunner::JobRunner(const Options& options, const Plan& plan, std::optional<Checkpoint> checkpoint,
                     Findings& findings)
    : options_(options),
      findings_(findings),
      ledger_(options, plan, std::move(checkpoint)),
      meter_(plan.jobs(), options.surroundings.shows_progress),
      watch_(findings, [this] { halt(); }) {
  const std::scoped_lock lock(mutex_);
  if (Cluster* cluster = options.surroundings.cluster) crew_.emplace(*cluster, plan.resolved());
}

void JobRunner::play(const Job& job) {
  Fold fold(*this, job);
  Report part = job.report(fold.run());
  const std::scoped_lock lock(mutex_);
  findings_.post(job.number, std::move(part));
  under_way_.erase(job.number);
}

void JobRunner::finish() {
  const std::scoped_lock lock(mutex_);
  post_end();
}

void JobRunner::post_end() {
  Timing timing = meter_.finish();
  timing.threads = options_.threads + (crew_ ? crew_->helpers_threads() : 0);
  timing.ranks = crew_ ? crew_->ranks() : 1;
  findings_.post_end(timing, ledger_.close(rows_are_whole_));
}

// The lock is kept, so that each job waits at its next step with all that its report needs.
void JobRunner::halt() {
  mutex_.lock();
  post_end();
  for (const auto& [number, job] : under_way_) {
    const Played* so_far = ledger_.games_of(number);
    if (so_far == nullptr) continue;
    Played played = *so_far;
    played.stopped = Stopped::interrupted;
    findings_.post(number, job->report(played));
  }
}

}  // namespace alea::app
