#include "alea/app/render/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alea/app/render/text.hpp"
#include "alea/app/render/wording.hpp"

namespace alea::app {
namespace {

constexpr std::size_t kFailuresShown = 8;

struct Finding {
  const Result* result;
  const validate::Test* test;
};

std::string subject_of(const Finding& finding, const Report& report) {
  using Kind = validate::Test::Kind;
  std::string subject = finding.test->subject;
  if (finding.test->kind == Kind::distribution) subject = "the distribution of " + subject;
  if (finding.test->kind == Kind::neighbours) subject = "the independence of neighbouring games";
  if (finding.test->kind == Kind::replay) subject = "the replay in one unbroken interpreter";
  return subject + place_text(report, *finding.result);
}

std::string evidence_of(const Finding& finding) {
  const validate::Test& test = *finding.test;
  std::string p_value = test.p_value > 0 ? fmt::format("p = {:.2g}", test.p_value) : "p < 1e-300";
  if (test.certain) p_value = "impossible";
  if (test.kind == validate::Test::Kind::replay) return "it went differently; see the note below";
  for (const MetricResult& row : finding.result->metrics) {
    if (test.kind != validate::Test::Kind::metric || row.metric.id() != test.subject) continue;
    if (!row.estimate || !row.exact) continue;
    const auto text = [](double value, int digits) {
      return fmt::format("{:.{}g}", value, digits);
    };
    const int digits = text(row.estimate->value, 6) == text(row.exact->value, 6) ? 15 : 6;
    return fmt::format("{}: {} seen, {} exact", p_value, text(row.estimate->value, digits),
                       text(row.exact->value, digits));
  }
  return p_value;
}

Blocks too_few_games_text(const Finding& neediest, const Report& report, std::size_t tests) {
  return paragraph(fmt::format("Verdict: too few games. None of {} failed, but even a large error "
                               "in {} could have been missed.",
                               counted(tests, "test"), subject_of(neediest, report)),
                   Block::Kind::bad_news) +
         paragraph(fmt::format("It takes about {} games to catch an error of half its size.",
                               rough_count(neediest.test->games_needed.value_or(0))));
}

}  // namespace

Blocks verdict_text(const Report& report, const validate::Verdict& verdict) {
  std::vector<Finding> findings;
  for (const Result& result : report.results) {
    for (const validate::Test& test : result.tests) findings.push_back({&result, &test});
  }
  std::ranges::stable_sort(findings, {}, [](const Finding& f) { return f.test->p_value; });
  const std::string terms = fmt::format(
      "A test fails below p = {:.2g}, which holds the chance of any false alarm to {:g}.",
      verdict.level, verdict.alpha);
  if (verdict.agrees && verdict.has_too_few_games) {
    const auto needed = [](const Finding& f) { return f.test->games_needed; };
    return too_few_games_text(std::ranges::max(findings, {}, needed), report, verdict.tests);
  }
  if (verdict.agrees) {
    return paragraph(
               fmt::format("Verdict: agree. None of {} failed.", counted(verdict.tests, "test")),
               Block::Kind::good_news) +
           paragraph(fmt::format("The lowest p-value is {:.2g}, for {}. {}",
                                 findings[0].test->p_value, subject_of(findings[0], report),
                                 terms));
  }

  std::erase_if(findings, [&](const Finding& f) { return !verdict.fails(*f.test); });
  std::vector<Names> rows;
  for (const Finding& finding :
       std::span(findings).first(std::min(findings.size(), kFailuresShown))) {
    rows.push_back({"  " + subject_of(finding, report), evidence_of(finding)});
  }
  if (findings.size() > rows.size())
    rows.push_back({fmt::format("  ... and {} more", findings.size() - rows.size())});
  return paragraph(fmt::format("Verdict: DISAGREE. {} of {} failed:", findings.size(),
                               counted(verdict.tests, "test")),
                   Block::Kind::bad_news) +
         Blocks{{Block::Kind::lines, "", rows}} + paragraph(terms);
}

std::string sensitivity_text(const Result& result) {
  const auto tested = [](const MetricResult& row) { return row.p_value.has_value(); };
  auto row = std::ranges::find_if(result.metrics, [&](const MetricResult& candidate) {
    return tested(candidate) && candidate.metric.id() == result.headline;
  });
  if (row == result.metrics.end()) row = std::ranges::find_if(result.metrics, tested);
  if (row == result.metrics.end()) return {};
  const std::string games = counted(row->games, "game");
  if (const auto& error = row->detectable) {
    return fmt::format(
        "With {}, an error of {:.2g} in {} would be caught nine times in ten; a "
        "smaller one may well be missed.",
        games, *error, row->metric.id());
  }
  return fmt::format("With {}, no error in {} could be relied on to show: play more games.", games,
                     row->metric.id());
}

}  // namespace alea::app
