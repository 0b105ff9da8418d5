#include <fmt/format.h>

#include <algorithm>

#include "core/number_text.hpp"
#include "engine/study/sweep.hpp"
#include "report/parts.hpp"

namespace alea {
namespace {

constexpr std::size_t kFailuresShown = 8;

struct SummaryTest {
  const Summary* summary;
  const validate::Test* test;
};

std::string subject_of(const SummaryTest& entry, const Result& result) {
  using Kind = validate::Test::Kind;
  std::string subject = entry.test->subject;
  if (entry.test->kind == Kind::distribution) subject = "the distribution of " + subject;
  if (entry.test->kind == Kind::neighbours) subject = "the independence of neighbouring games";
  if (entry.test->kind == Kind::replay) subject = "the replay in one unbroken interpreter";
  const Summary& summary = *entry.summary;
  if (result.configs().size() > 1) subject += " in " + result.source_of(summary);
  if (!summary.sweep.entries().empty()) subject += " at " + point_text(summary.sweep);
  return subject;
}

std::string evidence_of(const SummaryTest& entry) {
  const validate::Test& test = *entry.test;
  std::string p_value = test.p_value > 0 ? fmt::format("p = {:.2g}", test.p_value) : "p < 1e-300";
  if (test.certain) p_value = "impossible";
  if (test.kind == validate::Test::Kind::replay) return "it went differently; see the note below";
  for (const MetricResult& row : entry.summary->metrics) {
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

Blocks too_few_games_text(const SummaryTest& weakest, const Result& result, std::size_t tests) {
  return paragraph(fmt::format("Verdict: too few games. None of {} failed, but even a large error "
                               "in {} could have been missed.",
                               counted(tests, "test"), subject_of(weakest, result)),
                   Block::Kind::bad_news) +
         paragraph(fmt::format("It takes about {} games to catch an error of half its size.",
                               rough_count(weakest.test->games_needed.value_or(0))));
}

}  // namespace

Blocks verdict_text(const Result& result, const validate::Verdict& verdict) {
  std::vector<SummaryTest> entries;
  for (const Summary& summary : result.summaries) {
    for (const validate::Test& test : summary.tests) entries.push_back({&summary, &test});
  }
  std::ranges::stable_sort(entries, {}, [](const SummaryTest& f) { return f.test->p_value; });
  const std::string terms = fmt::format(
      "A test fails below p = {:.2g}, which holds the chance of any false alarm to {:g}.",
      verdict.level, verdict.alpha);
  if (verdict.agrees && verdict.has_too_few_games) {
    const auto needed = [](const SummaryTest& f) { return f.test->games_needed; };
    return too_few_games_text(std::ranges::max(entries, {}, needed), result, verdict.tests);
  }
  if (verdict.agrees) {
    return paragraph(
               fmt::format("Verdict: agree. None of {} failed.", counted(verdict.tests, "test")),
               Block::Kind::good_news) +
           paragraph(fmt::format("The lowest p-value is {:.2g}, for {}. {}",
                                 entries[0].test->p_value, subject_of(entries[0], result), terms));
  }

  std::erase_if(entries, [&](const SummaryTest& f) { return !verdict.fails(*f.test); });
  std::vector<Names> rows;
  for (const SummaryTest& entry :
       std::span(entries).first(std::min(entries.size(), kFailuresShown))) {
    rows.push_back({"  " + subject_of(entry, result), evidence_of(entry)});
  }
  if (entries.size() > rows.size())
    rows.push_back({fmt::format("  ... and {} more", entries.size() - rows.size())});
  return paragraph(fmt::format("Verdict: DISAGREE. {} of {} failed:", entries.size(),
                               counted(verdict.tests, "test")),
                   Block::Kind::bad_news) +
         Blocks{{Block::Kind::lines, "", rows}} + paragraph(terms);
}

std::string sensitivity_text(const Summary& summary) {
  const auto tested = [](const MetricResult& row) { return row.p_value.has_value(); };
  auto row = std::ranges::find_if(summary.metrics, [&](const MetricResult& candidate) {
    return tested(candidate) && candidate.metric.id() == summary.headline;
  });
  if (row == summary.metrics.end()) row = std::ranges::find_if(summary.metrics, tested);
  if (row == summary.metrics.end()) return {};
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

}  // namespace alea
