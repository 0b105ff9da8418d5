#include "alea/app/play/conclusions.hpp"

#include <cmath>
#include <limits>
#include <map>

namespace alea::app {
namespace {

constexpr double kSameMerit = 1e-12;  // relative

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

// The verdict turns on the headline and on every mean. Chances come in whole families, whose rare
// members no run could test well; so without those two, it turns on the test that needs fewest
// games.
void note_games_needed(Result& result, const validate::Verdict& verdict) {
  std::map<std::string, const MetricResult*> rows;
  for (const MetricResult& row : result.metrics) rows[row.metric.id()] = &row;
  std::vector<validate::Test*> judged;
  validate::Test* keenest = nullptr;
  const auto effort = [](const validate::Test& test) {
    return test.certain ? HUGE_VAL : test.variance / (test.size * test.size);
  };
  for (validate::Test& test : result.tests) {
    if (test.kind != validate::Test::Kind::metric || !rows.contains(test.subject)) continue;
    if (test.subject == result.headline || rows[test.subject]->metric.kind == MetricKind::mean)
      judged.push_back(&test);
    if (keenest == nullptr || effort(test) < effort(*keenest)) keenest = &test;
  }
  if (judged.empty() && keenest != nullptr) judged = {keenest};
  for (validate::Test* test : judged) {
    const double large_share = test->subject == result.headline ? 0.5 : 1;
    test->games_needed = verdict.games_needed(*test, rows[test->subject]->games, large_share);
  }
}

}  // namespace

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
  // Near a target, the merit is a small difference of larger numbers.
  const double size = std::abs(best) + std::abs(results[0].aim.value_or(Aim{}).near.value_or(0));
  for (Result& result : results) result.best = best - merit(result) <= kSameMerit * size;
}

void add_verdict(Report& report, double alpha) {
  validate::Verdict verdict(report.tests(), alpha);
  for (Result& result : report.results) {
    attach_tests(result, verdict.level);
    note_games_needed(result, verdict);
    for (const validate::Test& test : result.tests)
      verdict.has_too_few_games |= test.games_needed.has_value();
  }
  report.verdict = verdict;
}

}  // namespace alea::app
