#include "alea/app/results.hpp"

#include <fmt/format.h>

#include <utility>

#include "alea/validate/stopping.hpp"

namespace alea::app {
namespace {

constexpr double kCheapSteps = 3e7;

std::string shortfall_note(const Study& study, const Tally& tally, double precision) {
  const Metric& headline = study.headline();
  if (!validate::has_come_up(headline, study.measures(), tally)) {
    return fmt::format("{} came up too seldom to be called precise; raise `games` to look further.",
                       headline.id());
  }
  const Outlook outlook = precision_outlook(headline, study.measures(), tally, study);
  return fmt::format("The games ran out before {} was known to ±{:g}, which takes about {:.2g}.",
                     headline.id(), precision, outlook.games_needed);
}

}  // namespace

Solution solve_if_cheap(Study& study) {
  try {
    Solution cheap = study.solve(
        {.solved_metrics = study.headline().kind == MetricKind::solved, .most_steps = kCheapSteps});
    if (!std::exchange(cheap.left_out, {}).empty()) {
      cheap.notes.emplace_back(
          "The other exact values take longer to find; `alea solve` gives them.");
    }
    return cheap;
  } catch (const TooLarge&) {
    return {.notes = {"The exact values take longer to find; `alea solve` gives them if it can."}};
  }
}

Result empty_result(const Study& study) {
  return {.players = names_of(study.setup().players),
          .headline = study.measures().headline,
          .aim = study.aim()};
}

Result result_of(const Study& study, const std::optional<Played>& played, const Solution& exact) {
  const Measures& measures = study.measures();
  Result result = empty_result(study);
  result.games = played ? played->tally.games : 0;
  result.played = played;
  result.notes = exact.notes;
  if (!exact.left_out.empty()) {
    result.notes.push_back(fmt::format("Too large to solve exactly: {}.", exact.left_out));
  }
  for (const Metric& metric : measures.metrics) {
    MetricResult row{.metric = metric, .games = result.games};
    if (played) row.estimate = validate::estimate(metric, measures, played->tally);
    const auto found = exact.metrics.find(metric.id());
    if (found != exact.metrics.end()) row.exact = found->second;
    if (row.estimate || row.exact) result.metrics.push_back(row);
  }
  if (const auto precision = study.precision();
      precision && played && played->stopped == Stopped::games) {
    result.notes.push_back(shortfall_note(study, played->tally, *precision));
  }
  return result;
}

Report empty_report(const Study& study) {
  Value config = study.resolved();
  config.place = {study.source()};
  return {.request = {.configs = {config}}};
}

}  // namespace alea::app
