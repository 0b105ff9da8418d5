#include "alea/app/results.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "alea/validate/stopping.hpp"

namespace alea::app {
namespace {

constexpr double kCheapSteps = 3e7;

std::string shortfall_note(const Study& study, const Tally& tally, const Solution& exact,
                           double precision) {
  const Metric& headline = study.headline();
  if (!validate::has_come_up(headline, study.measures(), tally)) {
    return fmt::format("{} came up too seldom to be called precise; raise `games` to look further.",
                       headline.id());
  }
  const Outlook outlook =
      precision_outlook(headline, study.measures(), tally, exact.variance_of(headline.id()), study);
  return fmt::format("The games ran out before {} was known to ±{:g}, which takes about {:.2g}.",
                     headline.id(), precision, outlook.games_needed);
}

Solution solve_cheaply(Study& study) {
  Effort effort = {.solved_metrics = study.headline().kind == MetricKind::solved,
                   .most_steps = kCheapSteps};
  effort.variances = study.precision() || study.says("until_decided") ||
                     std::ranges::any_of(study.measures().variables, &Variable::unbounded);
  try {
    return study.solve(effort);
  } catch (const TooLarge&) {
    if (!std::exchange(effort.variances, false)) throw;
    return study.solve(effort);
  }
}

std::string caution_note(validate::Caution caution, const std::string& metrics) {
  if (caution == validate::Caution::rare_games) {
    return fmt::format(
        "* Rare games matter a lot to {}, and they came up less often than they should. The "
        "interval uses the exact variance, which allows for that.",
        metrics);
  }
  if (caution == validate::Caution::few_games) {
    return fmt::format(
        "* A few games carry much of the variance of {}. The interval has room for more like them, "
        "but rarer games that did not come up could still move it; play more games.",
        metrics);
  }
  return fmt::format(
      "* All games gave the same value of {}, so the interval is a guess: a rare game that did not "
      "come up "
      "could move the mean by any amount.",
      metrics);
}

}  // namespace

Solution solve_if_cheap(Study& study) {
  try {
    Solution cheap = solve_cheaply(study);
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
          .aim = study.aim(),
          .notes = study.notes()};
}

Result result_of(const Study& study, const std::optional<Played>& played, const Solution& exact) {
  const Measures& measures = study.measures();
  Result result = empty_result(study);
  result.games = played ? played->tally.games : 0;
  result.played = played;
  std::ranges::copy(exact.notes, std::back_inserter(result.notes));
  if (!exact.left_out.empty()) {
    result.notes.push_back(fmt::format("Too large to solve exactly: {}.", exact.left_out));
  }
  for (const Metric& metric : measures.metrics) {
    MetricResult row{.metric = metric, .games = result.games};
    if (played)
      row.estimate =
          validate::estimate(metric, measures, played->tally, exact.variance_of(metric.id()));
    const auto found = exact.metrics.find(metric.id());
    if (found != exact.metrics.end()) row.exact = found->second;
    if (row.estimate || row.exact) result.metrics.push_back(row);
  }
  explain_cautions(result);
  if (const auto precision = study.precision();
      precision && played && played->stopped == Stopped::games) {
    result.notes.push_back(shortfall_note(study, played->tally, exact, *precision));
  }
  return result;
}

void explain_cautions(Result& result) {
  constexpr std::size_t kMostNamed = 4;
  std::map<validate::Caution, Names> marked;
  for (const MetricResult& row : result.metrics) {
    if (row.estimate && row.estimate->caution != validate::Caution::none)
      marked[row.estimate->caution].push_back(row.metric.id());
  }
  for (auto& [caution, ids] : marked) {
    if (ids.size() > kMostNamed) ids = {"each metric that is marked"};
    result.notes.insert(result.notes.begin(), caution_note(caution, join_last(ids, "and")));
  }
}

Report empty_report(const Study& study) {
  Value config = study.resolved();
  config.place = {study.source()};
  return {.request = {.configs = {config}}};
}

}  // namespace alea::app
