#include "engine/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "engine/question_rows.hpp"
#include "validate/stopping.hpp"

namespace alea {
namespace {

constexpr double kCheapSteps = 3e7;

std::string shortfall_note(const Scenario& scenario, const Tally& tally, const Solution& exact,
                           double precision) {
  const Metric& headline = scenario.headline();
  if (!validate::has_enough_hits(headline, scenario.measures(), tally)) {
    return fmt::format("{} came up too seldom to be called precise; raise `games` to look further.",
                       headline.id());
  }
  const StopDecision decision = decide_on_precision(headline, scenario.measures(), tally,
                                                    exact.variance_of(headline.id()), scenario);
  return fmt::format("The games ran out before {} was known to ±{:g}, which takes about {:.2g}.",
                     headline.id(), precision, decision.games_needed);
}

Solution solve_cheaply(Scenario& scenario) {
  Effort effort = {.solved_metrics = scenario.headline().kind == MetricKind::solved,
                   .most_steps = kCheapSteps};
  effort.variances = scenario.precision() || scenario.is_on("until_decided") ||
                     std::ranges::any_of(scenario.measures().variables, &Variable::unbounded);
  try {
    return scenario.solve(effort);
  } catch (const TooLarge&) {
    if (!std::exchange(effort.variances, false)) throw;
    return scenario.solve(effort);
  }
}

// {0} stands for the metrics, and {1} for their resolution.
const char* caution_text(validate::Caution caution) {
  using enum validate::Caution;
  switch (caution) {
    case rare_games:
      return "Rare games matter a lot to {0}, and they came up less often than they should. The "
             "interval uses the exact variance, which allows for that.";
    case few_games:
      return "A few games carry much of the variance of {0}. The interval has room for more like "
             "them, "
             "but rarer games that did not come up could still move it; play more games.";
    case never_varied:
      return "All games gave the same value of {0}, so the interval is a guess: a rare game that "
             "did not "
             "come up could move the mean by any amount.";
    case grouped_values:
      return "There are too many values to count each one, so neighbours are counted together. "
             "That "
             "may move {0} by up to {1:.2g}, which the interval allows for.";
    case beyond_the_sample:
      return "Too few games lie beyond {0} to bound it on that side, so the interval stops at the "
             "most "
             "extreme game; the true value may be further out.";
    case rounded:
      return "Rounding each game's value may move {0} by up to {1:.2g}, which the interval allows "
             "for; "
             "give the metric more `decimals`.";
    case small_denominator:
      return "The denominator of {0} may have a mean of 0, and then the ratio may be any size; do "
             "not "
             "trust the interval, and play more games.";
    case none:
      break;
  }
  return "";
}

}  // namespace

Solution solve_if_cheap(Scenario& scenario) {
  try {
    Solution cheap = solve_cheaply(scenario);
    if (!std::exchange(cheap.left_out, {}).empty()) {
      cheap.notes.emplace_back(
          "The other exact values take longer to find; `alea solve` gives them.");
    }
    return cheap;
  } catch (const TooLarge&) {
    return {.notes = {"The exact values take longer to find; `alea solve` gives them if it can."}};
  }
}

Summary empty_summary(const Scenario& scenario) {
  return {.players = names_of(scenario.setup().players),
          .seats = scenario.setup().seat_names,
          .headline = scenario.measures().headline,
          .direction = scenario.direction(),
          .notes = scenario.notes()};
}

Summary summary_of(const Scenario& scenario, const std::optional<PlayedGames>& played,
                   const Solution& exact) {
  const Measures& measures = scenario.measures();
  Summary summary = empty_summary(scenario);
  summary.games = played ? played->tally.games : 0;
  summary.played = played;
  if (!played) summary.sections = exact.sections;
  std::ranges::copy(exact.notes, std::back_inserter(summary.notes));
  if (!exact.left_out.empty()) {
    summary.notes.push_back(fmt::format("Too large to solve exactly: {}.", exact.left_out));
  }
  for (const Metric& metric : measures.metrics) {
    MetricResult row{.metric = metric, .games = summary.games};
    if (played && metric.kind != MetricKind::solved) {
      row.games = played->tally.games_of(metric);
      row.estimate =
          validate::estimate(metric, measures, played->tally, exact.variance_of(metric.id()));
    }
    const auto found = exact.metrics.find(metric.id());
    if (found != exact.metrics.end()) row.exact = found->second;
    if (row.estimate || row.exact) summary.metrics.push_back(row);
  }
  add_distributions(measures, played ? &played->tally : nullptr, exact, summary);
  if (played) {
    const Names notes = notes_on_conditions(measures, played->tally);
    summary.notes.insert(summary.notes.begin(), notes.begin(), notes.end());
  }
  explain_cautions(summary);
  if (const auto precision = scenario.precision();
      precision && played && played->stopped == Stopped::games) {
    summary.notes.push_back(shortfall_note(scenario, played->tally, exact, *precision));
  }
  return summary;
}

void explain_cautions(Summary& summary) {
  constexpr std::size_t kMostNamed = 4;
  std::map<validate::Caution, std::pair<Names, double>> marked;
  for (const MetricResult& row : summary.metrics) {
    if (!row.estimate || row.estimate->caution == validate::Caution::none) continue;
    auto& [ids, resolution] = marked[row.estimate->caution];
    ids.push_back(row.metric.id());
    resolution = std::max(resolution, row.estimate->resolution);
  }
  for (auto& [caution, own] : marked) {
    auto& [ids, resolution] = own;
    if (ids.size() > kMostNamed) ids = {"each metric that is marked"};
    summary.notes.insert(
        summary.notes.begin(),
        "* " + fmt::format(fmt::runtime(caution_text(caution)), join_last(ids, "and"), resolution));
  }
}

Result empty_result(const Scenario& scenario) {
  Value config = scenario.resolved();
  config.place = {scenario.source()};
  return {.study = {.configs = {config}}};
}

Result result_with_sections(const Scenario& scenario, Explanation sections) {
  Result result = empty_result(scenario);
  result.summaries = {empty_summary(scenario)};
  result.sections = std::move(sections);
  return result;
}

}  // namespace alea
