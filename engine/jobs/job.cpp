#include "alea/app/play/job.hpp"

#include <fmt/format.h>

#include "alea/sim/simulator.hpp"
#include "alea/validate/stopping.hpp"

namespace alea::app {

Outlook precision_outlook(const Metric& metric, const Measures& measures, const Tally& tally,
                          std::optional<double> variance, const Study& study) {
  const double precision = study.precision().value_or(0);
  const auto estimate = validate::estimate(metric, measures, tally, variance);
  const bool judged = estimate && validate::has_come_up(metric, measures, tally);
  if (judged && estimate->half_width() <= precision) return {Stopped::precision};
  const bool capped = study.keys().has("games");
  Outlook outlook{.games_needed = static_cast<double>(capped ? study.games() : kGamesToGiveUp)};
  if (judged) outlook.games_needed = validate::games_to_reach(precision, *estimate, tally.games);
  const bool stuck = !judged || estimate->standard_error == 0;
  if (stuck && !capped && tally.games >= kGamesToGiveUp) outlook.stop = Stopped::games;
  return outlook;
}

Job job_of(Study& study, std::size_t number, const Solution& exact,
           std::function<Result(const Played&)> result) {
  Job job = {
      .number = number,
      .measures = study.measures(),
      .engine = [&](sim::Kernel kernel,
                    std::uint64_t games) { return study.simulator()->engine(kernel, games); },
      .policy = [&] { return study.policy_digest(); },
      .legacy_policy = [&] { return study.legacy_policy_digest(); },
      .seed = study.seed().value_or(0),
      .games = study.games(),
      .report = [result = std::move(result)](
                    const Played& played) { return Report{.results = {result(played)}}; }};
  if (!study.precision()) return job;
  if (study.headline().kind == MetricKind::solved) {
    study.keys().refuse("precision", fmt::format("games do not measure {}, so they cannot make it "
                                                 "precise; use `alea solve`, or another 'metric'",
                                                 study.headline().id()));
  }
  job.rule = [&, variance = exact.variance_of(study.headline().id())](const Tally& tally) {
    return precision_outlook(study.headline(), study.measures(), tally, variance, study);
  };
  return job;
}

}  // namespace alea::app
