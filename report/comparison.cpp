#include "report/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "core/number_text.hpp"
#include "engine/compare/pairwise.hpp"
#include "engine/result/conclusions.hpp"
#include "engine/study/sweep.hpp"
#include "notation/notation.hpp"
#include "report/chart.hpp"
#include "report/wording.hpp"

namespace alea {
namespace {

std::string pair_verdict(const Comparison& pair, const Result& result) {
  if (pair.equal)
    return pair.difference.half_width() == 0 ? "no difference at all"
                                             : "exactly equal in the long run";
  if (const Summary* better = better_of(pair, result)) return better->candidate + " is better";
  if (pair.decided)
    return result.summaries[pair.difference.value > 0 ? pair.a : pair.b].candidate + " is higher";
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

// One summary for each candidate, best first.
std::vector<const Summary*> by_rank(const Result& result) {
  std::vector<const Summary*> ranked;
  for (const Summary& summary : result.summaries) {
    if (std::ranges::count(ranked, summary.candidate, &Summary::candidate) == 0)
      ranked.push_back(&summary);
  }
  std::ranges::stable_sort(ranked, {}, [](const Summary* summary) {
    return summary->rank > 0 ? summary->rank : std::numeric_limits<int>::max();
  });
  return ranked;
}

// In a round robin, the headline of one candidate against another; null if they did not meet.
const MetricResult* matchup_of(const Summary& own, const Summary& other, const Result& result) {
  const auto met = std::ranges::find_if(result.summaries, [&](const Summary& summary) {
    return summary.candidate == own.candidate && summary.opponent == other.candidate;
  });
  return met != result.summaries.end() ? met->headline_row() : nullptr;
}

std::string rank_cell(const Summary& summary) {
  return summary.rank > 0 ? std::to_string(summary.rank) : "-";
}

Blocks ranking_table(const Result& result) {
  std::vector<Names> rows = {{"rank", "strategy", result.summaries[0].headline, "95% interval"}};
  for (const Summary* summary : by_rank(result)) {
    Names& cells = rows.emplace_back(Names{rank_cell(*summary), summary->candidate});
    const MetricResult* row = summary->headline_row();
    if (row == nullptr || !row->estimate) continue;
    cells.insert(cells.end(), {at_precision(row->estimate->value, *row->estimate),
                               interval_text(*row->estimate), exact_text(*row)});
    if (row->exact) rows[0].resize(cells.size(), "exact");
  }
  return table_of(rows);
}

Blocks matrix_table(const Result& result) {
  const std::vector<const Summary*> ranked = by_rank(result);
  std::vector<Names> rows = {{"rank", "strategy"}};
  for (const Summary* other : ranked) rows[0].push_back("vs " + other->candidate);
  rows[0].emplace_back("mean vs others");
  for (const Summary* own : ranked) {
    Names cells = {rank_cell(*own), own->candidate};
    validate::Estimate widest;
    for (const Summary* other : ranked) {
      const MetricResult* row = matchup_of(*own, *other, result);
      const auto estimate = row != nullptr ? row->estimate : std::nullopt;
      cells.push_back(estimate ? at_precision(estimate->value, *estimate) : "-");
      if (estimate && estimate->caution != validate::Caution::none) cells.back() += " *";
      if (estimate && estimate->half_width() > widest.half_width()) widest = *estimate;
    }
    const auto mean = mean_estimate_of(own->candidate, result.summaries);
    cells.push_back(mean ? at_precision(*mean, widest) : "-");
    rows.push_back(cells);
  }
  return table_of(rows);
}

// The leader is called best only if it is shown to be better than each of the others.
std::string comparison_verdict(const Result& result, const ComparisonDesign& design) {
  const Summary& leader = *by_rank(result)[0];
  if (!leader.direction) {
    return fmt::format("Nothing is ranked: {} has no better direction until `better` gives it one.",
                       leader.headline);
  }
  if (leader.rank == 0)
    return fmt::format("Nothing is ranked: no game gave a value of {}.", leader.headline);
  Names equal;
  Names close;
  Names stronger;
  for (const Comparison& pair : result.comparisons) {
    const Summary& a = result.summaries[pair.a];
    const Summary& b = result.summaries[pair.b];
    if (a.candidate != leader.candidate && b.candidate != leader.candidate) continue;
    const std::string& rival = a.candidate == leader.candidate ? b.candidate : a.candidate;
    const Summary* better = better_of(pair, result);
    if (better == nullptr) (pair.equal ? equal : close).push_back(rival);
    if (better != nullptr && better->candidate == rival) stronger.push_back(rival);
  }
  Names doubts;
  if (!equal.empty())
    doubts.push_back("is exactly as good as " + join_last(equal, "and") +
                     (design.round_robin ? " head to head" : ""));
  if (!close.empty()) doubts.push_back("is too close to call against " + join_last(close, "and"));
  if (!stronger.empty()) doubts.push_back("is beaten by " + join_last(stronger, "and"));
  const std::string on = fmt::format("on {} ({})", leader.headline, leader.direction->words());
  if (!doubts.empty())
    return fmt::format("{} leads {}, but {}.", leader.candidate, on, join_last(doubts, "and"));
  return fmt::format("{} {} {}.", leader.candidate,
                     design.round_robin ? "beats every other" : "is best", on);
}

// "It beats solo, the next best, by 0.0202 ± 0.0006 (a 95% interval)."
Blocks margin_text(const Result& result, const ComparisonDesign& design) {
  const std::vector<const Summary*> ranked = by_rank(result);
  for (const Comparison& pair :
       design.round_robin ? std::vector<Comparison>() : result.comparisons) {
    const Summary* other =
        &result.summaries[&result.summaries[pair.a] == ranked[0] ? pair.b : pair.a];
    if (better_of(pair, result) != ranked[0] || other != ranked[1] ||
        ranked[0]->direction.value_or(Direction()).near)
      continue;
    validate::Estimate margin = pair.difference;
    if (margin.value < 0)
      margin = {-margin.value, margin.standard_error, -margin.high, -margin.low, margin.caution};
    return paragraph(fmt::format("It beats {}{} by {}, with 95% confidence.", other->candidate,
                                 ranked.size() > 2 ? ", the next best," : "",
                                 estimate_text(margin)));
  }
  return {};
}

void add_row(Chart& chart, const MetricResult& row, std::string label) {
  chart.add(row, static_cast<double>(chart.labels.size()));
  chart.labels.push_back(std::move(label));
}

Chart differences_chart(const Result& result) {
  Chart chart = {.type = Chart::Type::forest,
                 .title = "The differences in " + result.summaries[0].headline,
                 .note =
                     "The intervals hold all at once with a chance of 95%. One that crosses 0 is "
                     "too close to call.",
                 .from_zero = true};
  for (const Comparison& pair : result.comparisons)
    add_row(chart, pair.as_row(), pair_name(pair, result));
  return chart;
}

Chart ranking_chart(const Result& result) {
  Chart chart = {.type = Chart::Type::forest,
                 .title = result.summaries[0].headline,
                 .note = "With 95% intervals."};
  for (const Summary* summary : by_rank(result)) {
    if (const MetricResult* row = summary->headline_row()) add_row(chart, *row, summary->candidate);
  }
  return chart;
}

Chart matrix_chart(const Result& result) {
  Chart chart = {.type = Chart::Type::grid,
                 .title = result.summaries[0].headline + " of each row against each column",
                 .across = "against"};
  const std::vector<const Summary*> ranked = by_rank(result);
  for (int own = 0; own < std::ssize(ranked); ++own) {
    chart.labels.push_back(ranked[own]->candidate);
    for (int other = 0; other < std::ssize(ranked); ++other) {
      const MetricResult* row = matchup_of(*ranked[own], *ranked[other], result);
      chart.cells.push_back({other, own,
                             ranked[own]->candidate + " against " + ranked[other]->candidate,
                             value_of(row), row != nullptr ? value_text(*row) : ""});
    }
  }
  chart.row_labels = chart.labels;
  return chart;
}

}  // namespace

std::string pair_name(const Comparison& pair, const Result& result) {
  // A roll in dice notation may hold arithmetic of its own.
  const auto name = [&](std::size_t summary) {
    const std::string& own = result.summaries[summary].candidate;
    const bool is_a_sum =
        notation::looks_like_notation(own) && own.find_first_of("+-<=>") != std::string::npos;
    return is_a_sum ? "(" + own + ")" : own;
  };
  return name(pair.a) + " - " + name(pair.b);
}

Names rank_texts(const Result& result) {
  std::vector<Names> close(result.summaries.size());
  for (const Comparison& pair : result.comparisons) {
    if (pair.decided) continue;
    close[pair.a].push_back(result.summaries[pair.b].candidate);
    close[pair.b].push_back(result.summaries[pair.a].candidate);
  }
  Names texts(close.size());
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (result.summaries[i].rank > 0) texts[i] = std::to_string(result.summaries[i].rank);
    if (!texts[i].empty() && !close[i].empty())
      texts[i] += " (too close to call: " + join(close[i]) + ")";
  }
  return texts;
}

std::string seating_text(const ComparisonDesign& design, const Summary& any) {
  if (any.players.size() == 1) return "The candidates play the same dice.";
  Names others = any.players;
  others.erase(others.begin() + design.seat.value_or(0));
  const std::string against = design.round_robin ? "each of the others" : join_last(others, "and");
  if (design.seat) {
    return fmt::format("The candidates play the same dice {}, against {}.",
                       any.seats.empty() ? fmt::format("in seat {}", *design.seat + 1)
                                         : "as " + any.seats[*design.seat],
                       against);
  }
  return fmt::format(
      "The candidates play the same dice against {}, in every seat; one such rotation counts as a "
      "game.",
      against);
}

Blocks pairs_table(const Result& result) {
  std::vector<Names> rows = {{"at", "pair", "difference", "exact", "unpaired", "verdict"}};
  for (const Comparison& pair : result.comparisons) {
    rows.push_back({point_text(result.summaries[pair.a].sweep), pair_name(pair, result),
                    estimate_text(pair.difference),
                    pair.exact ? exact_text(*pair.exact, pair.difference) : "",
                    pair.unpaired_factor ? rough_count(*pair.unpaired_factor) + "×" : "",
                    pair_verdict(pair, result)});
  }
  return table_of(without_empty_columns(rows));
}

Blocks comparison_text(const Result& result, const ComparisonDesign& design) {
  const Summary& first = result.summaries[0];
  std::string method = seating_text(design, first);
  if (design.round_robin)
    method += fmt::format(" The matrix holds each row's {}, and a pair is set head to head.",
                          first.headline);
  method +=
      fmt::format(" The intervals of the differences hold all at once with a chance of 95%{}.",
                  design.sequential ? ", wherever the run stops" : "");
  if (std::ranges::any_of(result.comparisons,
                          [](auto& pair) { return pair.unpaired_factor.has_value(); }))
    method += " Under \"unpaired\", 2× means that independent dice would need twice as many games.";
  Blocks closing;
  for (const std::string& note : distinct_notes(result.summaries)) closing += paragraph(note);
  return spaced({paragraph(comparison_verdict(result, design), Block::Kind::headline) +
                     margin_text(result, design) + title_of(result, first, ""),
                 design.round_robin ? matrix_table(result) : ranking_table(result),
                 pairs_table(result),
                 closing + paragraph(method) + games_text(result, result.summaries)});
}

Blocks comparison_charts(const Result& result) {
  const bool round_robin = result.design && result.design->round_robin;
  return chart_block(round_robin ? matrix_chart(result) : ranking_chart(result)) +
         chart_block(differences_chart(result));
}

}  // namespace alea
