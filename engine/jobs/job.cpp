#include "engine/jobs/job.hpp"

#include <fmt/format.h>

#include "sim/simulator.hpp"
#include "validate/percentiles.hpp"
#include "validate/stopping.hpp"

namespace alea {
namespace {

// Whether the solver has shown that no game counts towards the headline.
bool cannot_be_met(const Scenario& scenario, const Solution& exact) {
  const Measures& measures = scenario.measures();
  for (auto given = measures.variables[scenario.headline().variable].given; given;
       given = measures.variables[*given].given) {
    const auto met = exact.metrics.find(measures.variables[*given].name);
    if (met != exact.metrics.end() && met->second.value == 0) return true;
  }
  return false;
}

}  // namespace

StopDecision decide_on_precision(const Metric& metric, const Measures& measures, const Tally& tally,
                                 std::optional<double> variance, const Scenario& scenario) {
  const double precision = scenario.precision().value_or(0);
  const bool is_percentile = metric.kind == MetricKind::percentile;
  // Its interval can shrink to one value by luck, so the looks share the chance of a miss.
  const auto estimate =
      is_percentile ? validate::estimate_percentile(metric, measures, tally,
                                                    0.05 * validate::alpha_share(tally.games))
                    : validate::estimate(metric, measures, tally, variance);
  const bool judged = estimate && validate::has_enough_hits(metric, measures, tally);
  if (judged && estimate->half_width() <= precision) return {Stopped::precision};
  const bool capped = scenario.keys().has("games");
  StopDecision decision{.games_needed =
                            static_cast<double>(capped ? scenario.games() : kGamesToGiveUp)};
  if (judged) decision.games_needed = validate::games_to_reach(precision, *estimate, tally.games);
  const bool stuck = !judged || estimate->standard_error == 0 || is_percentile;
  if (stuck && !capped && tally.games >= kGamesToGiveUp) decision.stop = Stopped::games;
  return decision;
}

Job job_of(Scenario& scenario, std::size_t number, const Solution& exact,
           std::function<Summary(const PlayedGames&)> summary) {
  Job job = {
      .number = number,
      .measures = scenario.measures(),
      .sampler = [&](sim::Kernel kernel,
                     std::uint64_t games) { return scenario.simulator()->sampler(kernel, games); },
      .policy = [&] { return scenario.policy_digest(); },
      .legacy_policy = [&] { return scenario.legacy_policy_digest(); },
      .seed = scenario.seed().value_or(0),
      .games = scenario.games(),
      .result = [summary = std::move(summary)](
                    const PlayedGames& played) { return Result{.summaries = {summary(played)}}; }};
  if (!scenario.precision()) return job;
  if (scenario.headline().kind == MetricKind::solved) {
    scenario.keys().refuse("precision",
                           fmt::format("games do not measure {}, so they cannot make it "
                                       "precise; use `alea solve`, or another 'metric'",
                                       scenario.headline().id()));
  }
  if (cannot_be_met(scenario, exact)) {
    job.rule = [](const Tally&) { return StopDecision{Stopped::games}; };
    return job;
  }
  job.rule = [&, variance = exact.variance_of(scenario.headline().id())](const Tally& tally) {
    return decide_on_precision(scenario.headline(), scenario.measures(), tally, variance, scenario);
  };
  return job;
}

}  // namespace alea
