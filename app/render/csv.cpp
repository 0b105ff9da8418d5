#include <fmt/core.h>

#include "alea/app/render/render.hpp"
#include "alea/app/render/text.hpp"

namespace alea::app {
namespace {

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
std::string text_cell(const std::string& text) {
  std::string cell = printable(text);
  if (trim(cell).find_first_of("=+-@") == 0) cell.insert(0, "'");
  if (cell.find_first_of(",\";") == std::string::npos) return cell;
  return fmt::format("\"{}\"", join(split(cell, '"'), "\"\""));
}

std::string number_cell(std::optional<double> number) {
  return number ? fmt::format("{}", *number) : std::string();
}

Names metric_row(const Result& result, const MetricResult& row) {
  const auto of_estimate = [&](double validate::Estimate::* part) {
    return row.estimate ? number_cell((*row.estimate).*part) : std::string();
  };
  return {text_cell(join(result.players, " vs ")),
          row.metric.name,
          plain_index(row.metric.index),
          text_cell(row.metric.label),
          row.estimate ? std::to_string(row.games) : std::string(),
          of_estimate(&validate::Estimate::value),
          of_estimate(&validate::Estimate::standard_error),
          of_estimate(&validate::Estimate::low),
          of_estimate(&validate::Estimate::high),
          row.exact ? number_cell(row.exact->value) : std::string(),
          number_cell(row.p_value)};
}

// Several configs may seat the same players, so their rows also name the config.
std::string results_csv(const std::vector<Result>& results) {
  const bool several = results.size() > 1;
  std::string text = "players,metric,index,label,games,estimate,stderr,low,high,exact,p_value";
  text += several ? ",config\n" : "\n";
  for (const Result& result : results) {
    for (const MetricResult& row : result.metrics) {
      Names cells = metric_row(result, row);
      if (several) cells.push_back(text_cell(result.source));
      text += join(cells, ",") + '\n';
    }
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

std::string render_csv(const Report& report) {
  return report.sections.empty() ? results_csv(report.results) : sections_csv(report.sections);
}

}  // namespace alea::app
