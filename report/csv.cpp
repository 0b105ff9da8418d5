#include <fmt/format.h>

#include "core/numbers.hpp"
#include "engine/study/sweep.hpp"
#include "io/csv_cell.hpp"
#include "report/comparison.hpp"
#include "report/render.hpp"

namespace alea {
namespace {

std::string number_cell(std::optional<double> number) {
  return number ? fmt::format("{}", *number) : std::string();
}

std::string caution_cell(const MetricResult& row) {
  if (!row.estimate || row.estimate->caution == validate::Caution::none) return {};
  return validate::caution_names()[static_cast<std::size_t>(row.estimate->caution)];
}

std::string label_cell(const Value* label) {
  if (label == nullptr) return {};
  return label->number() ? to_string(*label) : text_cell(label_text(*label));
}

std::string index_cell(const std::string& index) {
  const std::string plain = plain_index(index);
  return parse_real(plain) && !plain.starts_with('+') && plain.find(',') == std::string::npos
             ? plain
             : text_cell(plain);
}

// Several configs may sweep different keys, and seat the same players.
std::string results_csv(const Result& result) {
  Names swept;
  bool has_cautions = false;
  for (const Summary& summary : result.summaries) {
    for (const Value& label : summary.sweep.entries()) {
      if (!find_name(label.key, swept)) swept.push_back(label.key);
    }
    for (const MetricResult& row : summary.metrics) has_cautions |= !caution_cell(row).empty();
  }
  std::string text = "players,";
  // The swept `games` and `players` would repeat the name of another column.
  for (const std::string& key : swept)
    text += text_cell(find_name(key, {"games", "players"}) ? "sweep." + key : key) + ",";
  text += "metric,index,label,games,estimate,stderr,low,high,exact,p_value";
  if (result.configs().size() > 1) text += ",config";
  if (result.partial) text += ",partial";
  text += has_cautions ? ",caution\n" : "\n";

  const auto add = [&](const std::string& players, const Summary& summary,
                       const MetricResult& row) {
    const auto of_estimate = [&](double validate::Estimate::* part) {
      return row.estimate ? number_cell((*row.estimate).*part) : std::string();
    };
    Names cells = {text_cell(players)};
    for (const std::string& key : swept) cells.push_back(label_cell(summary.sweep.find(key)));
    cells.insert(
        cells.end(),
        {text_cell(row.metric.name), index_cell(row.metric.index), text_cell(row.metric.label),
         row.estimate ? std::to_string(row.games) : std::string(),
         of_estimate(&validate::Estimate::value), of_estimate(&validate::Estimate::standard_error),
         of_estimate(&validate::Estimate::low), of_estimate(&validate::Estimate::high),
         row.exact ? number_cell(row.exact->value) : std::string(), number_cell(row.p_value)});
    if (result.configs().size() > 1) cells.push_back(text_cell(result.source_of(summary)));
    if (result.partial) cells.emplace_back("true");
    if (has_cautions) cells.push_back(caution_cell(row));
    text += join(cells, ",") + '\n';
  };
  for (const Summary& summary : result.summaries) {
    for (const MetricResult& row : summary.metrics)
      add(join(summary.players, " vs "), summary, row);
  }
  for (const Comparison& pair : result.comparisons) {
    const Summary& a = result.summaries[pair.a];
    add(pair_name(pair, result), a, pair.as_row(a.metrics[0].metric, a.games));
  }
  return text;
}

// The sections differ in their columns, so each cell is a row.
std::string sections_csv(const Explanation& sections) {
  std::string text = "section,row,column,value\n";
  for (const Section& section : sections) {
    const std::string title = text_cell(section.title);
    if (!section.text.empty()) text += fmt::format("{},,,{}\n", title, text_cell(section.text));
    for (std::size_t row = 0; row < section.rows.size(); ++row) {
      for (std::size_t column = 0; column < section.rows[row].size(); ++column) {
        const Cell& cell = section.rows[row][column];
        const auto* number = std::get_if<double>(&cell);
        text += fmt::format(
            "{},{},{},{}\n", title, row + 1,
            section.columns.empty() ? "" : text_cell(section.columns[column]),
            number != nullptr ? number_cell(*number) : text_cell(std::get<std::string>(cell)));
      }
    }
  }
  return text;
}

}  // namespace

std::string render_csv(const Result& result) {
  return result.sections.empty() ? results_csv(result) : sections_csv(result.sections);
}

}  // namespace alea
