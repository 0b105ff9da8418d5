#include "alea/app/play/job_runner.hpp"

#include <algorithm>
#include <utility>

#include "alea/app/play/each_game.hpp"
#include "alea/sim/runner.hpp"
#include "alea/validate/stopping.hpp"

namespace alea::app {

JobRunner::JobRunner(const Options& options, std::size_t jobs)
    : options_(options), shares_done_(jobs), timing_{.threads = options.threads} {
  if (options.each && jobs > 1) {
    throw InputError({"--each"},
                     "this goes with one study; give one config, and choose one point "
                     "of a sweep with --set");
  }
}

Played JobRunner::play(const Job& job) {
  std::optional<OutputFile> each;
  if (options_.each) each.emplace(*options_.each, "--each");
  const auto engine = job.engine(options_.kernel, job.games);
  note_start(engine->kernel());

  Played played{Tally(job.measures.variables)};
  std::uint64_t seen = 0;
  auto expected = static_cast<double>(job.games);
  const auto observe = [&](const Tally& more) {
    const std::uint64_t done = played.tally.games + more.games;
    if (each) write_each_game(*engine, job.seed, {seen, done}, job.measures, *each);
    note_progress(job.number, done - seen, static_cast<double>(done) / expected);
    seen = done;
  };
  while (seen < job.games) {
    const std::uint64_t end = job.rule ? std::min(job.games, validate::next_look(seen)) : job.games;
    expected = std::clamp(expected, static_cast<double>(end), static_cast<double>(job.games));
    played.tally += sim::run(*engine, job.seed, {seen, end}, observe);
    const Outlook outlook = job.rule ? job.rule(played.tally) : Outlook();
    expected = outlook.games_needed;
    played.stopped = outlook.stop.value_or(Stopped::games);
    if (outlook.stop) break;
  }
  played.ranges = {{0, seen}};
  note_progress(job.number, 0, 1);
  note_end();
  if (each) each->commit();
  return played;
}

void JobRunner::note_start(sim::Kernel kernel) {
  const std::scoped_lock lock(mutex_);
  if (playing_++ == 0) playing_since_ = Clock::now();
  if (std::ranges::count(kernels_, kernel) == 0) kernels_.push_back(kernel);
}

void JobRunner::note_progress(std::size_t job, std::uint64_t more_games, double share_done) {
  const std::scoped_lock lock(mutex_);
  timing_.games += more_games;
  jobs_done_ += share_done - std::exchange(shares_done_[job], share_done);
  if (options_.progress)
    bar_.show(jobs_done_ / static_cast<double>(shares_done_.size()), timing_.games);
}

void JobRunner::note_end() {
  const std::scoped_lock lock(mutex_);
  if (--playing_ > 0) return;
  timing_.playing_seconds += std::chrono::duration<double>(Clock::now() - playing_since_).count();
}

Timing JobRunner::timing() const {
  Timing timing = timing_;
  for (const sim::Kernel kernel : kernels_) timing.kernels.push_back(to_string(kernel));
  std::ranges::sort(timing.kernels);
  return timing;
}

}  // namespace alea::app
