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
  const validate::Verdict verdict(report.tests(), alpha);
  for (Result& result : report.results) attach_tests(result, verdict.level);
  report.verdict = verdict;
}

}  // namespace alea::app
