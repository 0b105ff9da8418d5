#include "alea/app/render/contest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "alea/app/compare/judge.hpp"
#include "alea/app/render/text.hpp"
#include "alea/app/render/wording.hpp"
#include "alea/app/study/sweep.hpp"

namespace alea::app {
namespace {

std::string pair_verdict(const Comparison& pair, const Report& report) {
  if (pair.equal)
    return pair.difference.half_width() == 0 ? "no difference at all"
                                             : "exactly equal in the long run";
  if (const Result* better = better_of(pair, report)) return better->candidate + " is better";
  if (pair.decided)
    return report.results[pair.difference.value > 0 ? pair.a : pair.b].candidate + " is higher";
  if (!pair.games_to_decide) return "too close to call";
  return fmt::format("too close to call; about {} games would settle it",
                     rough_count(*pair.games_to_decide));
}

// The first row is the header.
std::vector<Names> without_empty_columns(std::vector<Names> rows) {
  for (auto column = std::ssize(rows[0]); column-- > 0;) {
    const auto is_empty = [&](const Names& row) { return row[column].empty(); };
    if (!std::all_of(rows.begin() + 1, rows.end(), is_empty)) continue;
    for (Names& row : rows) row.erase(row.begin() + column);
  }
  return rows;
}

std::string rank_cell(const Result& result) {
  return result.rank > 0 ? std::to_string(result.rank) : "-";
}

Blocks ranking_table(const Report& report) {
  std::vector<Names> rows = {{"rank", "strategy", report.results[0].headline, "95% interval"}};
  for (const Result* result : by_rank(report)) {
    Names& cells = rows.emplace_back(Names{rank_cell(*result), result->candidate});
    const MetricResult* row = result->headline_row();
    if (row == nullptr || !row->estimate) continue;
    cells.insert(cells.end(), {at_precision(row->estimate->value, *row->estimate),
                               interval_text(*row->estimate), exact_text(*row)});
    if (row->exact) rows[0].resize(cells.size(), "exact");
  }
  return table_of(rows);
}

Blocks matrix_table(const Report& report) {
  const std::vector<const Result*> ranked = by_rank(report);
  std::vector<Names> rows = {{"rank", "strategy"}};
  for (const Result* other : ranked) rows[0].push_back("vs " + other->candidate);
  rows[0].emplace_back("mean vs others");
  for (const Result* own : ranked) {
    Names cells = {rank_cell(*own), own->candidate};
    validate::Estimate widest;
    for (const Result* other : ranked) {
      const MetricResult* row = meeting_of(*own, *other, report);
      const auto estimate = row != nullptr ? row->estimate : std::nullopt;
      cells.push_back(estimate ? at_precision(estimate->value, *estimate) : "-");
      if (estimate && estimate->caution != validate::Caution::none) cells.back() += " *";
      if (estimate && estimate->half_width() > widest.half_width()) widest = *estimate;
    }
    const auto standing = standing_of(own->candidate, report.results);
    cells.push_back(standing ? at_precision(*standing, widest) : "-");
    rows.push_back(cells);
  }
  return table_of(rows);
}

// The leader is called best only if it is shown to be better than each of the others.
std::string contest_verdict(const Report& report, const Contest& contest) {
  const Result& leader = *by_rank(report)[0];
  if (!leader.aim) {
    return fmt::format("Nothing is ranked: {} has no better direction until `better` gives it one.",
                       leader.headline);
  }
  if (leader.rank == 0)
    return fmt::format("Nothing is ranked: no game gave a value of {}.", leader.headline);
  Names equal;
  Names close;
  Names stronger;
  for (const Comparison& pair : report.comparisons) {
    const Result& a = report.results[pair.a];
    const Result& b = report.results[pair.b];
    if (a.candidate != leader.candidate && b.candidate != leader.candidate) continue;
    const std::string& rival = a.candidate == leader.candidate ? b.candidate : a.candidate;
    const Result* better = better_of(pair, report);
    if (better == nullptr) (pair.equal ? equal : close).push_back(rival);
    if (better != nullptr && better->candidate == rival) stronger.push_back(rival);
  }
  Names doubts;
  if (!equal.empty())
    doubts.push_back("is exactly as good as " + join_last(equal, "and") +
                     (contest.round_robin ? " head to head" : ""));
  if (!close.empty()) doubts.push_back("is too close to call against " + join_last(close, "and"));
  if (!stronger.empty()) doubts.push_back("is beaten by " + join_last(stronger, "and"));
  const std::string on = fmt::format("on {} ({})", leader.headline, leader.aim->words());
  if (!doubts.empty())
    return fmt::format("{} leads {}, but {}.", leader.candidate, on, join_last(doubts, "and"));
  return fmt::format("{} {} {}.", leader.candidate,
                     contest.round_robin ? "beats every other" : "is best", on);
}

}  // namespace

std::string pair_name(const Comparison& pair, const Report& report) {
  return report.results[pair.a].candidate + " - " + report.results[pair.b].candidate;
}

std::vector<const Result*> by_rank(const Report& report) {
  std::vector<const Result*> ranked;
  for (const Result& result : report.results) {
    if (std::ranges::count(ranked, result.candidate, &Result::candidate) == 0)
      ranked.push_back(&result);
  }
  std::ranges::stable_sort(ranked, {}, [](const Result* result) {
    return result->rank > 0 ? result->rank : std::numeric_limits<int>::max();
  });
  return ranked;
}

const MetricResult* meeting_of(const Result& own, const Result& other, const Report& report) {
  const auto met = std::ranges::find_if(report.results, [&](const Result& result) {
    return result.candidate == own.candidate && result.opponent == other.candidate;
  });
  return met != report.results.end() ? met->headline_row() : nullptr;
}

const Result* better_of(const Comparison& comparison, const Report& report) {
  const Result& a = report.results[comparison.a];
  const Result& b = report.results[comparison.b];
  const MetricResult* row = b.headline_row();
  if (!comparison.decided || !a.aim || row == nullptr || !row->estimate) return nullptr;
  const double of_b = row->estimate->value;
  return a.aim->merit(of_b + comparison.difference.value) > a.aim->merit(of_b) ? &a : &b;
}

Names rank_texts(const Report& report) {
  std::vector<Names> close(report.results.size());
  for (const Comparison& pair : report.comparisons) {
    if (pair.decided) continue;
    close[pair.a].push_back(report.results[pair.b].candidate);
    close[pair.b].push_back(report.results[pair.a].candidate);
  }
  Names texts(close.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (report.results[i].rank > 0) texts[i] = std::to_string(report.results[i].rank);
    if (!texts[i].empty() && !close[i].empty())
      texts[i] += " (too close to call: " + join(close[i]) + ")";
  }
  return texts;
}

std::string seating_text(const Contest& contest, const Result& any) {
  if (any.players.size() == 1) return "The candidates play the same dice.";
  Names others = any.players;
  others.erase(others.begin() + contest.seat.value_or(0));
  const std::string against = contest.round_robin ? "each of the others" : join_last(others, "and");
  if (contest.seat) {
    return fmt::format("The candidates play the same dice in seat {}, against {}.",
                       *contest.seat + 1, against);
  }
  return fmt::format(
      "The candidates play the same dice against {}, in every seat; one such rotation counts as a "
      "game.",
      against);
}

Blocks pairs_table(const Report& report) {
  std::vector<Names> rows = {{"at", "pair", "difference", "exact", "unpaired", "verdict"}};
  for (const Comparison& pair : report.comparisons) {
    rows.push_back({point_text(report.results[pair.a].sweep), pair_name(pair, report),
                    estimate_text(pair.difference),
                    pair.exact ? exact_text(*pair.exact, pair.difference) : "",
                    pair.unpaired_factor ? rough_count(*pair.unpaired_factor) + "×" : "",
                    pair_verdict(pair, report)});
  }
  return table_of(without_empty_columns(rows));
}

Blocks contest_text(const Report& report, const Contest& contest) {
  const Result& first = report.results[0];
  std::string method = seating_text(contest, first);
  if (contest.round_robin)
    method += fmt::format(" The matrix holds each row's {}, and a pair is set head to head.",
                          first.headline);
  method +=
      fmt::format(" The intervals of the differences hold all at once with a chance of 95%{}.",
                  contest.sequential ? ", wherever the run stops" : "");
  if (std::ranges::any_of(report.comparisons,
                          [](auto& pair) { return pair.unpaired_factor.has_value(); }))
    method += " Under \"unpaired\" is how many times the games they would need on separate dice.";
  Blocks closing;
  for (const std::string& note : distinct_notes(report.results)) closing += paragraph(note);
  return spaced({paragraph(contest_verdict(report, contest), Block::Kind::headline) +
                     title_of(report, first, ""),
                 contest.round_robin ? matrix_table(report) : ranking_table(report),
                 pairs_table(report),
                 closing + paragraph(method) + games_text(report, report.results)});
}

}  // namespace alea::app
