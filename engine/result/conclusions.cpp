#include "engine/result/conclusions.hpp"

#include <cmath>
#include <limits>
#include <map>

#include "engine/study/scenario.hpp"

namespace alea {
namespace {

constexpr double kSameUtility = 1e-12;  // relative

void attach_tests(Summary& summary, double level) {
  std::map<std::string, const validate::Test*> tests;
  for (const validate::Test& test : summary.tests) {
    if (test.kind == validate::Test::Kind::metric) tests[test.subject] = &test;
  }
  for (MetricResult& row : summary.metrics) {
    const auto found = tests.find(row.metric.id());
    if (found == tests.end()) continue;
    row.p_value = found->second->p_value;
    row.detectable = found->second->detectable(level);
  }
}

// Checks that there were enough games to test the headline and every mean. Other chances are
// exempt, since no run could test the rarest of them well. With no such test, it checks the one
// that needs the fewest games.
void note_games_needed(Summary& summary, const validate::Verdict& verdict) {
  std::map<std::string, const MetricResult*> rows;
  for (const MetricResult& row : summary.metrics) rows[row.metric.id()] = &row;
  std::vector<validate::Test*> judged;
  validate::Test* most_powerful = nullptr;
  const auto relative_variance = [](const validate::Test& test) {
    return test.certain ? HUGE_VAL : test.variance / (test.size * test.size);
  };
  for (validate::Test& test : summary.tests) {
    if (test.kind != validate::Test::Kind::metric || !rows.contains(test.subject)) continue;
    if (test.subject == summary.headline || rows[test.subject]->metric.kind == MetricKind::mean)
      judged.push_back(&test);
    if (most_powerful == nullptr || relative_variance(test) < relative_variance(*most_powerful))
      most_powerful = &test;
  }
  if (judged.empty() && most_powerful != nullptr) judged = {most_powerful};
  for (validate::Test* test : judged) {
    const double large_share = test->subject == summary.headline ? 0.5 : 1;
    const std::uint64_t counted = rows[test->subject]->games;
    test->games_needed = verdict.games_needed(*test, counted, large_share);
    // With a condition, only some of the games that are played will count.
    if (test->games_needed && summary.played)
      *test->games_needed *= static_cast<double>(summary.games) /
                             static_cast<double>(std::max<std::uint64_t>(1, counted));
  }
}

}  // namespace

std::vector<const MetricResult*> judged_rows(const Summary& summary) {
  const bool is_even = summary.direction && summary.direction->even;
  std::vector<const MetricResult*> rows;
  for (std::size_t seat = 1; seat <= (is_even ? summary.players.size() : 1); ++seat) {
    const std::string id =
        is_even ? with_seat(summary.headline, std::to_string(seat)) : summary.headline;
    const auto row = std::ranges::find(summary.metrics, id,
                                       [](const MetricResult& each) { return each.metric.id(); });
    if (row == summary.metrics.end()) return {};
    rows.push_back(&*row);
  }
  return rows;
}

void mark_best(std::span<Summary> summaries) {
  if (summaries.empty()) return;
  bool all_exact = true;
  for (const Summary& summary : summaries) {
    // Different headlines cannot be compared.
    if (!summary.direction || summary.headline != summaries[0].headline) return;
    const MetricResult* row = summary.headline_row();
    all_exact = all_exact && (row == nullptr || row->exact);
  }
  const auto utility = [&](const Summary& summary) {
    std::vector<double> values;
    for (const MetricResult* row : judged_rows(summary)) {
      if (row->exact && (all_exact || !row->estimate)) {
        values.push_back(row->exact->value);
      } else if (row->estimate) {
        values.push_back(row->estimate->value);
      }
    }
    if (!values.empty() && summary.direction) return summary.direction->utility(values);
    return -std::numeric_limits<double>::infinity();
  };
  const double best = utility(*std::ranges::max_element(summaries, {}, utility));
  // Near a target, the utility is a small difference of larger numbers.
  const double size =
      std::abs(best) + std::abs(summaries[0].direction.value_or(Direction{}).near.value_or(0));
  for (Summary& summary : summaries) summary.best = best - utility(summary) <= kSameUtility * size;
}

const Summary* better_of(const Comparison& comparison, const Result& result) {
  const Summary& a = result.summaries[comparison.a];
  const Summary& b = result.summaries[comparison.b];
  const MetricResult* row = b.headline_row();
  if (!comparison.decided || !a.direction || row == nullptr || !row->estimate) return nullptr;
  const double of_b = row->estimate->value;
  return a.direction->utility(of_b + comparison.difference.value) > a.direction->utility(of_b) ? &a
                                                                                               : &b;
}

void add_verdict(Result& result, double alpha) {
  validate::Verdict verdict(result.tests(), alpha);
  for (Summary& summary : result.summaries) {
    attach_tests(summary, verdict.level);
    note_games_needed(summary, verdict);
    for (const validate::Test& test : summary.tests)
      verdict.has_too_few_games |= test.games_needed.has_value();
  }
  result.verdict = verdict;
}

}  // namespace alea
