#include "engine/jobs/job_runner.hpp"

#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <utility>

#include "core/context.hpp"
#include "core/parallel.hpp"
#include "engine/jobs/coordinator.hpp"
#include "engine/jobs/progress_meter.hpp"
#include "engine/jobs/result_parts.hpp"
#include "sim/runner.hpp"
#include "validate/stopping.hpp"

namespace alea {
namespace {

class JobRunner final : public Runner {
 public:
  JobRunner(const Plan& plan, sim::Kernel kernel, Cluster* cluster, RunObserver* observer,
            ResultParts& parts)
      : shard_(plan.resolved().shard),
        kernel_(kernel),
        parts_(parts),
        observer_(observer),
        meter_(plan.jobs()) {
    if (observer != nullptr) observer->begin(plan);
    if (cluster != nullptr) coordinator_ = std::make_unique<Coordinator>(*cluster, plan.resolved());
  }

  // Several jobs may be played at once. One that is interrupted adds the games that it has.
  void play(const Job& job) override;

  // Ranks that share each job must take the jobs in the same order.
  Order order() const override { return shares_games() ? Order::one_by_one : Order::parallel; }

  // A cluster shares the games of a long job, and deals out short jobs whole.
  void play_all(const Plan& plan, Submit submit) {
    std::vector<std::size_t> jobs(plan.jobs());
    std::iota(jobs.begin(), jobs.end(), 0);
    const auto is_resumed = [&](std::size_t job) {
      return observer_ != nullptr && observer_->has_games_of(job);
    };
    const auto sample = std::ranges::find_if_not(jobs, is_resumed);
    if (!coordinator_ || std::ssize(jobs) <= coordinator_->ranks() || sample == jobs.end())
      return submit(plan, *this);

    const std::size_t timed = *sample;
    submit(plan.only({&timed, 1}), *this);
    jobs.erase(sample);
    const std::vector<std::uint64_t> games =
        plan.stopping_rule().empty() ? plan.games() : std::vector<std::uint64_t>(plan.jobs(), 1);
    const double seconds_a_game =
        coordinator_->seconds_played() / static_cast<double>(games[timed]);
    std::vector<std::size_t> fresh;
    std::vector<std::size_t> resumed;
    std::vector<std::size_t> long_ones;
    for (const std::size_t job : jobs) {
      if (seconds_a_game * static_cast<double>(games[job]) > kSecondsOfAShortJob) {
        long_ones.push_back(job);
      } else {
        (is_resumed(job) ? resumed : fresh).push_back(job);
      }
    }
    deal(plan, submit, fresh, resumed);
    submit(plan.only(long_ones), *this);
  }

  Timing timing() {
    Timing timing = meter_.finish();
    timing.threads = current_threads() + (coordinator_ ? coordinator_->worker_threads() : 0);
    timing.ranks = coordinator_ ? coordinator_->ranks() : 1;
    return timing;
  }

 private:
  class JobRun;

  static constexpr double kSecondsOfAShortJob = 2;  // on one rank

  bool shares_games() const { return coordinator_ && !is_dealing_; }

  // This rank makes every result, and does those of one wave during the next. `waiting` starts with
  // the jobs that a checkpoint has begun.
  void deal(const Plan& plan, Submit submit, std::span<const std::size_t> jobs,
            std::vector<std::size_t> waiting) {
    const auto own = [&](std::span<const std::size_t> more) {
      waiting.insert(waiting.end(), more.begin(), more.end());
      std::ranges::sort(waiting);
      submit(plan.only(std::exchange(waiting, {})), *this);
      dealt_.clear();
    };
    is_dealing_ = true;
    meter_.note_start();
    coordinator_->deal(jobs, own, [&](PlayedGames played) {
      if (observer_ != nullptr) observer_->record_whole(played);
      meter_.note_progress(played.job, played.tally.games, 1);
      dealt_[waiting.emplace_back(played.job)] = std::move(played);
    });
    own({});
    meter_.note_end();
    is_dealing_ = false;
  }

  std::optional<Shard> shard_;
  sim::Kernel kernel_;
  ResultParts& parts_;
  std::unique_ptr<Coordinator> coordinator_;  // null on one machine
  bool is_dealing_ = false;
  std::map<std::size_t, PlayedGames> dealt_;  // by job: what other ranks played in the last wave
  std::mutex mutex_;                          // guards the next three
  RunObserver* observer_;
  ProgressMeter meter_;
  bool has_shown_remark_ = false;
};

// Plays one job, continuing from any games that an earlier run saved.
class JobRunner::JobRun {
 public:
  JobRun(JobRunner& runner, const Job& job)
      : runner_(runner),
        job_(job),
        goal_(runner.shard_ ? runner.shard_->of(job.games) : sim::Range{0, job.games}),
        expected_(static_cast<double>(goal_.size())) {
    const auto prepare = [&] {
      sampler_ = job.sampler(runner.kernel_, goal_.size());
      return job.policy().text();
    };
    const std::string policy =
        runner.shares_games() ? runner.coordinator_->prepare(job.number, prepare) : prepare();
    played_ = {job.number,
               policy,
               {{goal_.begin, goal_.begin}},
               names_of(job.measures.variables),
               Tally(job.measures.variables)};

    const std::scoped_lock lock(runner.mutex_);
    if (runner.observer_ != nullptr)
      played_ = runner.observer_->resume(job, *sampler_, policy, goal_).value_or(played_);
    if (!sampler_->remark.empty() && !std::exchange(runner.has_shown_remark_, true))
      notify(sampler_->remark);
    runner.meter_.note_kernel(sampler_->kernel());
    runner.meter_.note_start();
    runner.meter_.note_progress(job.number, 0, share_done());
  }

  void run() {
    while (!meets_rule() && reached() < goal_.end) {
      std::uint64_t end =
          job_.rule ? std::min(goal_.end, validate::next_look(reached())) : goal_.end;
      expected_ = std::clamp(expected_, static_cast<double>(end - goal_.begin),
                             static_cast<double>(goal_.size()));
      if (const RunObserver* observer = runner_.observer_)
        end = std::min(end, reached() + observer->most_games_at_once());
      play({reached(), end});
    }
    const std::scoped_lock lock(runner_.mutex_);
    runner_.meter_.note_progress(job_.number, 0, 1);
    runner_.meter_.note_end();
  }

  PlayedGames& played() { return played_; }

 private:
  std::uint64_t reached() const { return played_.ranges[0].end; }
  double share_done() const {
    return std::min(1.0, static_cast<double>(played_.tally.games) / expected_);
  }

  // The rule is checked only at fixed game counts, so an interruption cannot change where a run
  // stops.
  bool meets_rule() {
    if (!job_.rule || reached() == 0) return false;
    if (reached() < goal_.end && validate::next_look(reached() - 1) != reached()) return false;
    const StopDecision decision = job_.rule(played_.tally);
    expected_ = decision.games_needed;
    played_.stopped = decision.stop.value_or(Stopped::games);
    return decision.stop.has_value();
  }

  // Games are counted only after the observer has recorded them, since it can be interrupted too.
  void play(sim::Range games) {
    const PlayedGames before = played_;
    const sim::Observer observe = [&](const Tally& more) {
      const sim::Range fresh{reached(), games.begin + more.games};
      PlayedGames now = before;
      now.tally += more;
      now.ranges[0].end = fresh.end;
      const std::scoped_lock lock(runner_.mutex_);
      if (runner_.observer_ != nullptr) runner_.observer_->record(job_, *sampler_, now, fresh);
      played_ = std::move(now);
      runner_.meter_.note_progress(job_.number, fresh.size(), share_done());
    };
    if (runner_.shares_games()) return runner_.coordinator_->run(*sampler_, job_, games, observe);
    sim::run(*sampler_, job_.seed, games, observe);
  }

  JobRunner& runner_;
  const Job& job_;
  sim::Range goal_;
  double expected_;  // games in all, for the progress bar
  std::unique_ptr<sim::Sampler> sampler_;
  PlayedGames played_;
};

void JobRunner::play(const Job& job) {
  if (const auto dealt = dealt_.find(job.number); dealt != dealt_.end()) {
    if (dealt->second.policy != job.policy().text())
      throw std::runtime_error(
          "another rank solved the strategies differently; run one build of alea on all ranks");
    parts_[job.number] = job.result(dealt->second);
    return;
  }
  JobRun games(*this, job);
  try {
    games.run();
  } catch (const Interrupted&) {
    games.played().stopped = Stopped::interrupted;
    if (games.played().tally.games > 0) parts_[job.number] = job.result(games.played());
    throw;
  }
  parts_[job.number] = job.result(games.played());
}

}  // namespace

Result play_jobs(const Plan& plan, Submit submit, sim::Kernel kernel, Cluster* cluster,
                 RunObserver* observer) {
  std::optional<JobRunner> runner;
  Result result = collect(plan, [&](ResultParts& parts) {
    runner.emplace(plan, kernel, cluster, observer, parts).play_all(plan, submit);
  });
  if (runner) result.timing = runner->timing();
  return result;
}

}  // namespace alea
