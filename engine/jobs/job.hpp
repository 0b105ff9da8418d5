// Games to be played, and what plays them.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "alea/app/report.hpp"
#include "alea/app/study/plan.hpp"

namespace alea::app {

// What a stopping rule makes of the games so far.
struct Outlook {
  std::optional<Stopped> stop;
  double games_needed = 0;  // a guess, for the progress bar
};

using StoppingRule = std::function<Outlook(const Tally& so_far)>;

// With no cap given, a run that shows no sign of ever meeting its rule ends here.
inline constexpr std::uint64_t kGamesToGiveUp = 1'000'000'000;

struct Job {
  std::size_t number;  // in its plan
  const Measures& measures;
  std::function<std::unique_ptr<sim::Engine>(sim::Kernel kernel, std::uint64_t games)> engine;
  std::function<Digest()> policy;
  std::function<Digest()> legacy_policy;
  std::uint64_t seed;
  std::uint64_t games;  // under a stopping rule, the most
  StoppingRule rule;    // may be empty

  // Its part of the report. On an interruption, another thread calls this while the games go on.
  std::function<Report(const Played&)> report;
};

// Gets a job's games: by playing them, from shards, or by playing some for another process.
class Runner {
 public:
  virtual ~Runner() = default;

  virtual void play(const Job& job) = 0;
  virtual Order order() const { return Order::parallel; }

  // If not, no report is asked of a job, so nothing need be solved for one.
  virtual bool reports() const { return true; }
};

// The study's own games, stopped on its `precision` if it has one.
Job job_of(Study& study, std::size_t number, const Solution& exact,
           std::function<Result(const Played&)> result);

// Whether the metric is known to within +-precision. `variance` is the exact one, if known.
Outlook precision_outlook(const Metric& metric, const Measures& measures, const Tally& tally,
                          std::optional<double> variance, const Study& study);

}  // namespace alea::app
