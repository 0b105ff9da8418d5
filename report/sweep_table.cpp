#include "alea/app/render/sweep_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "alea/app/render/contest.hpp"
#include "alea/app/render/text.hpp"
#include "alea/app/render/verdict.hpp"
#include "alea/app/render/wording.hpp"
#include "alea/app/study/sweep.hpp"

namespace alea::app {
namespace {

struct Column {
  std::string name;
  std::function<std::string(const Result&)> cell;
};

template <class Text>
Column of_headline(std::string name, Text text) {
  return {std::move(name), [text](const Result& result) -> std::string {
            const MetricResult* row = result.headline_row();
            return row != nullptr ? text(*row) : "";
          }};
}

bool varies(std::span<const Result> results, const Column& column) {
  const std::string first = column.cell(results[0]);
  return std::ranges::any_of(results,
                             [&](const Result& result) { return column.cell(result) != first; });
}

// Without exact values, a row whose interval reaches the best one's may be as good.
Column best_column(std::span<const Result> results) {
  const auto best = std::ranges::find(results, true, &Result::best);
  const MetricResult* top = best != results.end() ? best->headline_row() : nullptr;
  return {"", [top](const Result& result) -> std::string {
            if (result.best) return "<- best";
            const MetricResult* row = result.headline_row();
            if (top == nullptr || row == nullptr || !top->estimate || !row->estimate) return {};
            const bool overlaps = row->estimate->low <= top->estimate->high &&
                                  top->estimate->low <= row->estimate->high;
            return overlaps && !(row->exact && top->exact) ? "<- within noise of the best" : "";
          }};
}

std::vector<Column> columns_of(const Report& report, std::span<const Result> results) {
  std::vector<Column> columns;
  for (const Value& label : results[0].sweep.entries()) {
    columns.push_back({label.key, [key = label.key](const Result& result) {
                         return label_text(*result.sweep.find(key));
                       }});
  }
  const auto add_if_it_varies = [&](const Column& column) {
    if (varies(results, column) && !find_name(column.name, names_of(columns)))
      columns.push_back(column);
  };
  columns.push_back({"strategy", &Result::candidate});
  columns.push_back({"against", &Result::opponent});
  add_if_it_varies({"metric", &Result::headline});
  add_if_it_varies({"games", [](const Result& result) { return with_commas(result.games); }});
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
  columns.push_back({"rank", [ranks = rank_texts(report), first = report.results.data()](
                                 const Result& result) { return ranks[&result - first]; }});
  columns.push_back(best_column(results));
  std::erase_if(columns, [&](const Column& column) {
    return column.cell(results[0]).empty() && !varies(results, column);
  });
  return columns;
}

Blocks heading_of(const Report& report, std::span<const Result> results) {
  const Result& first = results[0];
  const Column players{"", [](const Result& result) { return join(result.players, " vs "); }};
  const bool same_headline = !varies(results, {"", &Result::headline});
  std::string heading = same_headline ? first.headline : "The headline";
  if (const MetricResult* row = first.headline_row(); row != nullptr && same_headline)
    heading = name_of(row->metric);
  heading += " over a sweep";
  if (same_headline)
    heading += first.aim ? "; " + first.aim->words() : "; set `better` to mark a best row";
  return paragraph(heading + ".", Block::Kind::headline) +
         title_of(report, first, varies(results, players) ? "" : players.cell(first));
}

bool same_values(const Result& a, const Result& b) {
  const auto values = [](const MetricResult& row) {
    return std::pair(row.estimate.value_or(validate::Estimate{}).value,
                     row.exact.value_or(ExactValue{}).value);
  };
  return std::ranges::equal(a.metrics, b.metrics, {}, values, values);
}

// Every point has the same dice, so a key that nothing reads leaves every digit as it was.
bool changes_nothing(const std::string& key, std::span<const Result> results) {
  std::map<Names, const Result*> firsts;
  for (const Result& result : results) {
    Value others = result.sweep;
    others.erase(key);
    const auto first =
        firsts.try_emplace({point_text(others), result.candidate, result.opponent}, &result).first;
    if (!same_values(result, *first->second)) return false;
  }
  return firsts.size() < results.size();
}

}  // namespace

Blocks sweep_text(const Report& report, std::span<const Result> results) {
  const std::vector<Column> columns = columns_of(report, results);
  std::vector<Names> rows = {names_of(columns)};
  Names notes = distinct_notes(results);
  for (const Result& result : results) {
    Names& cells = rows.emplace_back();
    for (const Column& column : columns) cells.push_back(column.cell(result));
  }
  for (const Value& label : results[0].sweep.entries()) {
    if (changes_nothing(label.key, results))
      notes.push_back(fmt::format("{} made no difference to any metric.", label.key));
  }
  if (report.contest) notes.push_back(seating_text(*report.contest, results[0]));
  if (!results[0].tests.empty())
    notes.push_back("At the first point: " + sensitivity_text(results[0]));
  notes.emplace_back("JSON and CSV have every metric at every point.");
  Blocks closing;
  for (const std::string& note : notes) closing += paragraph(note);
  return spaced({heading_of(report, results), table_of(rows),
                 report.comparisons.empty() ? Blocks() : pairs_table(report),
                 closing + games_text(report, results)});
}

}  // namespace alea::app
