#include "alea/app/results.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <map>
#include <utility>

#include "alea/sim/simulator.hpp"
#include "alea/validate/stopping.hpp"

namespace alea::app {
namespace {

constexpr double kCheapSteps = 3e7;
constexpr double kSameMerit = 1e-12;  // relative

std::string shortfall_note(const Study& study, const Tally& tally, double precision) {
  const Metric& headline = study.headline();
  if (!validate::has_come_up(headline, tally)) {
    return fmt::format("{} came up too seldom to be called precise; raise `games` to look further.",
                       headline.id());
  }
  const Outlook outlook = precision_outlook(headline, study.measures(), tally, study);
  return fmt::format("The games ran out before {} was known to ±{:g}, which takes about {:.2g}.",
                     headline.id(), precision, outlook.games_needed);
}

void attach_tests(Result& result, double level) {
  std::map<std::string, const validate::Test*> tests;
  for (const validate::Test& test : result.tests) {
    if (test.kind == validate::Test::Kind::metric) tests[test.subject] = &test;
  }
  for (MetricResult& row : result.metrics) {
    const auto found = tests.find(row.metric.id());
    if (found == tests.end()) continue;
    row.p_value = found->second->p_value;
    row.detectable = found->second->detectable(level);
  }
}

}  // namespace

Outlook precision_outlook(const Metric& metric, const Measures& measures, const Tally& tally,
                          const Study& study) {
  const double precision = study.precision().value_or(0);
  const auto estimate = validate::estimate(metric, measures, tally);
  const bool judged = estimate && validate::has_come_up(metric, tally);
  if (judged && estimate->half_width() <= precision) return {Stopped::precision};
  const bool capped = study.keys().has("games");
  Outlook outlook{.games_needed = static_cast<double>(capped ? study.games() : kGamesToGiveUp)};
  if (judged) outlook.games_needed = validate::games_to_reach(precision, *estimate, tally.games);
  const bool stuck = !judged || estimate->standard_error == 0;
  if (stuck && !capped && tally.games >= kGamesToGiveUp) outlook.stop = Stopped::games;
  return outlook;
}

Job job_of(Study& study, std::size_t number, std::function<Result(const Played&)> result) {
  Job job = {
      .number = number,
      .measures = study.measures(),
      .engine = [&](sim::Kernel kernel,
                    std::uint64_t games) { return study.simulator()->engine(kernel, games); },
      .policy = [&] { return study.policy_digest(); },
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
  job.rule = [&](const Tally& tally) {
    return precision_outlook(study.headline(), study.measures(), tally, study);
  };
  return job;
}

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

Result result_for(const Study& study) {
  return {.players = names_of(study.setup().players),
          .headline = study.measures().headline,
          .aim = study.aim()};
}

Result result_of(const Study& study, const std::optional<Played>& played, const Solution& exact) {
  const Measures& measures = study.measures();
  Result result = result_for(study);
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

Report report_on(const Study& study) {
  Value config = study.resolved();
  config.place = {study.source()};
  return {.request = {.configs = {config}}};
}

void mark_best(std::span<Result> results) {
  if (results.empty()) return;
  bool all_exact = true;
  for (const Result& result : results) {
    // Different headlines cannot be set against each other.
    if (!result.aim || result.headline != results[0].headline) return;
    const MetricResult* row = result.headline_row();
    all_exact = all_exact && (row == nullptr || row->exact);
  }
  const auto merit = [&](const Result& result) {
    const MetricResult* row = result.headline_row();
    if (row != nullptr && result.aim) {
      if (row->exact && (all_exact || !row->estimate)) return result.aim->merit(row->exact->value);
      if (row->estimate) return result.aim->merit(row->estimate->value);
    }
    return -std::numeric_limits<double>::infinity();
  };
  const double best = merit(*std::ranges::max_element(results, {}, merit));
  for (Result& result : results) result.best = best - merit(result) <= kSameMerit * std::abs(best);
}

void add_verdict(Report& report, double alpha) {
  std::vector<validate::Test> tests;
  for (const Result& result : report.results) {
    tests.insert(tests.end(), result.tests.begin(), result.tests.end());
  }
  const validate::Verdict verdict(tests, alpha);
  for (Result& result : report.results) attach_tests(result, verdict.level);
  report.verdict = verdict;
}

}  // namespace alea::app
