#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/study/sweep.hpp"
#include "report/comparison.hpp"
#include "report/parts.hpp"
#include "report/wording.hpp"

namespace alea {
namespace {

struct Column {
  std::string name;
  std::function<std::string(const Summary&)> cell;
};

template <class Text>
Column of_headline(std::string name, Text text) {
  return {std::move(name), [text](const Summary& summary) -> std::string {
            const MetricResult* row = summary.headline_row();
            return row != nullptr ? text(*row) : "";
          }};
}

bool varies(std::span<const Summary> summaries, const Column& column) {
  const std::string first = column.cell(summaries[0]);
  return std::ranges::any_of(summaries,
                             [&](const Summary& summary) { return column.cell(summary) != first; });
}

// Without exact values, a row whose interval reaches the best one's may be as good.
Column best_column(std::span<const Summary> summaries) {
  const auto best = std::ranges::find(summaries, true, &Summary::best);
  const MetricResult* top = best != summaries.end() ? best->headline_row() : nullptr;
  return {"", [top](const Summary& summary) -> std::string {
            if (summary.best) return "<- best";
            const MetricResult* row = summary.headline_row();
            if (top == nullptr || row == nullptr || !top->estimate || !row->estimate) return {};
            const bool overlaps = row->estimate->low <= top->estimate->high &&
                                  top->estimate->low <= row->estimate->high;
            return overlaps && !(row->exact && top->exact) ? "<- within noise of the best" : "";
          }};
}

std::vector<Column> columns_of(const Result& result, std::span<const Summary> summaries) {
  std::vector<Column> columns;
  for (const Value& label : summaries[0].sweep.entries()) {
    columns.push_back({label.key, [key = label.key](const Summary& summary) {
                         return label_text(*summary.sweep.find(key));
                       }});
  }
  const auto add_if_it_varies = [&](const Column& column) {
    if (varies(summaries, column) && !find_name(column.name, names_of(columns)))
      columns.push_back(column);
  };
  columns.push_back({"strategy", &Summary::candidate});
  columns.push_back({"against", &Summary::opponent});
  add_if_it_varies({"metric", &Summary::headline});
  add_if_it_varies({"games", [](const Summary& summary) { return with_commas(summary.games); }});
  columns.push_back(of_headline("estimate", [](const MetricResult& row) {
    return row.estimate ? at_precision(row.estimate->value, *row.estimate) : "";
  }));
  columns.push_back(of_headline("95% interval", [](const MetricResult& row) {
    return row.estimate ? interval_text(*row.estimate) : "";
  }));
  columns.push_back(of_headline("exact", [](const MetricResult& row) { return exact_text(row); }));
  columns.push_back(of_headline("p-value", [](const MetricResult& row) {
    return row.p_value ? fmt::format("{:.2g}", *row.p_value) : "";
  }));
  columns.push_back({"rank", [ranks = rank_texts(result), first = result.summaries.data()](
                                 const Summary& summary) { return ranks[&summary - first]; }});
  columns.push_back(best_column(summaries));
  std::erase_if(columns, [&](const Column& column) {
    return column.cell(summaries[0]).empty() && !varies(summaries, column);
  });
  return columns;
}

// " It is best at rules.rounds=2."
std::string best_point_text(std::span<const Summary> summaries) {
  constexpr std::size_t kMostNamed = 3;
  Names best;
  for (const Summary& summary : summaries) {
    if (!summary.best) continue;
    best.push_back(point_text(summary.sweep) +
                   (summary.candidate.empty() ? "" : " with " + summary.candidate));
  }
  if (best.empty() || best.size() > kMostNamed) return {};
  const bool is_sure = std::ranges::all_of(summaries, [](const Summary& summary) {
    return summary.headline_row() == nullptr || summary.headline_row()->exact;
  });
  return fmt::format(" {} at {}.", is_sure ? "It is best" : "Its best estimate is",
                     join(best, "; and at "));
}

Blocks heading_of(const Result& result, std::span<const Summary> summaries) {
  const Summary& first = summaries[0];
  const Column players{"", [](const Summary& summary) { return players_text(summary); }};
  const bool same_headline = !varies(summaries, {"", &Summary::headline});
  std::string heading = same_headline ? first.headline : "The headline";
  if (const MetricResult* row = first.headline_row(); row != nullptr && same_headline)
    heading = name_of(row->metric);
  heading += " over a sweep";
  if (same_headline)
    heading +=
        first.direction ? "; " + first.direction->words() : "; set `better` to mark a best row";
  return paragraph(heading + "." + best_point_text(summaries), Block::Kind::headline) +
         title_of(result, first, varies(summaries, players) ? "" : players.cell(first));
}

bool same_values(const Summary& a, const Summary& b) {
  const auto values = [](const MetricResult& row) {
    return std::pair(row.estimate.value_or(validate::Estimate{}).value,
                     row.exact.value_or(ExactValue{}).value);
  };
  return std::ranges::equal(a.metrics, b.metrics, {}, values, values);
}

// Every point has the same dice, so a key that nothing reads leaves every digit as it was.
bool changes_nothing(const std::string& key, std::span<const Summary> summaries) {
  std::map<Names, const Summary*> firsts;
  for (const Summary& summary : summaries) {
    Value others = summary.sweep;
    others.erase(key);
    const auto first =
        firsts.try_emplace({point_text(others), summary.candidate, summary.opponent}, &summary)
            .first;
    if (!same_values(summary, *first->second)) return false;
  }
  return firsts.size() < summaries.size();
}

}  // namespace

Blocks sweep_text(const Result& result, std::span<const Summary> summaries) {
  const std::vector<Column> columns = columns_of(result, summaries);
  std::vector<Names> rows = {names_of(columns)};
  Names notes = distinct_notes(summaries);
  for (const Summary& summary : summaries) {
    Names& cells = rows.emplace_back();
    for (const Column& column : columns) cells.push_back(column.cell(summary));
  }
  for (const Value& label : summaries[0].sweep.entries()) {
    if (changes_nothing(label.key, summaries))
      notes.push_back(fmt::format("{} made no difference to any metric.", label.key));
  }
  if (result.design) notes.push_back(seating_text(*result.design, summaries[0]));
  if (!summaries[0].tests.empty())
    notes.push_back("At the first point: " + sensitivity_text(summaries[0]));
  notes.emplace_back("JSON and CSV have every metric at every point.");
  if (!summaries[0].sections.empty())
    notes.emplace_back("JSON also has the tables that `solve` gives for a single point.");
  Blocks closing;
  for (const std::string& note : notes) closing += paragraph(note);
  return spaced({heading_of(result, summaries), table_of(rows),
                 result.comparisons.empty() ? Blocks() : pairs_table(result),
                 closing + games_text(result, summaries)});
}

}  // namespace alea
