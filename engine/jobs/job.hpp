// A job is the games of one scenario; a runner obtains them.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "engine/result/result.hpp"
#include "engine/study/plan.hpp"

namespace alea {

// A stopping rule's decision, given the games so far.
struct StopDecision {
  std::optional<Stopped> stop;
  double games_needed = 0;  // a guess, for the progress bar
};

using StoppingRule = std::function<StopDecision(const Tally& so_far)>;

// With no cap, a run that is not converging stops after this many games.
inline constexpr std::uint64_t kGamesToGiveUp = 1'000'000'000;

struct Job {
  std::size_t number;  // in its plan
  const Measures& measures;
  std::function<std::unique_ptr<sim::Sampler>(sim::Kernel kernel, std::uint64_t games)> sampler;
  std::function<Digest()> policy;
  std::function<Digest()> legacy_policy;
  std::uint64_t seed;
  std::uint64_t games;  // the cap, under a stopping rule
  StoppingRule rule;    // may be empty

  // Builds the job's part of the result. It also runs after a stop, so it must not play or solve.
  std::function<Result(const PlayedGames&)> result;
};

// Obtains a job's games: plays them, reads them from shards, or plays a share for rank 0.
class Runner {
 public:
  virtual ~Runner() = default;

  virtual void play(const Job& job) = 0;
  virtual Order order() const { return Order::parallel; }

  // False on a worker, which builds no result and so needs no exact values.
  virtual bool reports() const { return true; }
};

// Is told of a run's games as they are played, such as to save a checkpoint. Calls are never
// concurrent.
class RunObserver {
 public:
  virtual ~RunObserver() = default;

  // Called before any game is played. It may refuse the plan.
  virtual void begin(const Plan& plan) = 0;

  // The games at the start of `goal` that an earlier run played, if any. `policy` is the job's
  // digest.
  virtual std::optional<PlayedGames> resume(const Job& job, const sim::Sampler& sampler,
                                            const std::string& policy, sim::Range goal) = 0;

  // `played` is all the job's games so far, and `fresh` those that are new since the last call.
  virtual void record(const Job& job, const sim::Sampler& sampler, const PlayedGames& played,
                      sim::Range fresh) = 0;

  // Whether an earlier run played any of this job's games.
  virtual bool has_games_of(std::size_t job) const = 0;
  // In place of resume() and record(), for a job that another rank played whole.
  virtual void record_whole(const PlayedGames& played) = 0;

  // The largest size allowed for `fresh`.
  virtual std::uint64_t most_games_at_once() const = 0;
};

// The job that plays the scenario, stopping at its `precision` if it has one.
Job job_of(Scenario& scenario, std::size_t number, const Solution& exact,
           std::function<Summary(const PlayedGames&)> summary);

// Whether the metric is known to within +-precision. `variance` is the exact one, if known.
StopDecision decide_on_precision(const Metric& metric, const Measures& measures, const Tally& tally,
                                 std::optional<double> variance, const Scenario& scenario);

}  // namespace alea
