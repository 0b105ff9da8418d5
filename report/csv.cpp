#include <fmt/format.h>

#include "alea/app/render/contest.hpp"
#include "alea/app/render/render.hpp"
#include "alea/app/render/text.hpp"
#include "alea/app/study/sweep.hpp"
#include "alea/model/numbers.hpp"

namespace alea::app {
namespace {

std::string number_cell(std::optional<double> number) {
  return number ? fmt::format("{}", *number) : std::string();
}

// Several configs may sweep different keys, and seat the same players.
class ResultRows {
 public:
  explicit ResultRows(const Report& report) : report_(report) {
    for (const Result& result : report.results) {
      for (const Value& label : result.sweep.entries()) {
        if (!find_name(label.key, swept_)) swept_.push_back(label.key);
      }
      for (const MetricResult& row : result.metrics) has_cautions_ |= !caution_cell(row).empty();
    }
    text_ = "players,";
    // The swept `games` and `players` would repeat the name of another column.
    for (const std::string& key : swept_)
      text_ += text_cell(find_name(key, {"games", "players"}) ? "sweep." + key : key) + ",";
    text_ += "metric,index,label,games,estimate,stderr,low,high,exact,p_value";
    if (report.configs().size() > 1) text_ += ",config";
    if (report.partial) text_ += ",partial";
    text_ += has_cautions_ ? ",caution\n" : "\n";
  }

  void add(const std::string& players, const Result& result, const MetricResult& row) {
    const auto of_estimate = [&](double validate::Estimate::* part) {
      return row.estimate ? number_cell((*row.estimate).*part) : std::string();
    };
    Names cells = {text_cell(players)};
    for (const std::string& key : swept_) cells.push_back(label_cell(result.sweep.find(key)));
    cells.insert(
        cells.end(),
        {text_cell(row.metric.name), index_cell(row.metric.index), text_cell(row.metric.label),
         row.estimate ? std::to_string(row.games) : std::string(),
         of_estimate(&validate::Estimate::value), of_estimate(&validate::Estimate::standard_error),
         of_estimate(&validate::Estimate::low), of_estimate(&validate::Estimate::high),
         row.exact ? number_cell(row.exact->value) : std::string(), number_cell(row.p_value)});
    if (report_.configs().size() > 1) cells.push_back(text_cell(report_.source_of(result)));
    if (report_.partial) cells.emplace_back("true");
    if (has_cautions_) cells.push_back(caution_cell(row));
    text_ += join(cells, ",") + '\n';
  }

  const std::string& text() const { return text_; }

 private:
  static std::string caution_cell(const MetricResult& row) {
    if (!row.estimate || row.estimate->caution == validate::Caution::none) return {};
    return validate::caution_names()[static_cast<std::size_t>(row.estimate->caution)];
  }

  static std::string label_cell(const Value* label) {
    if (label == nullptr) return {};
    return label->number() ? to_string(*label) : text_cell(label_text(*label));
  }

  static std::string index_cell(const std::string& index) {
    const std::string plain = plain_index(index);
    return parse_real(plain) && !plain.starts_with('+') && plain.find(',') == std::string::npos
               ? plain
               : text_cell(plain);
  }

  const Report& report_;
  Names swept_;
  bool has_cautions_ = false;
  std::string text_;
};

std::string results_csv(const Report& report) {
  ResultRows rows(report);
  for (const Result& result : report.results) {
    for (const MetricResult& row : result.metrics)
      rows.add(join(result.players, " vs "), result, row);
  }
  for (const Comparison& pair : report.comparisons) {
    const Result& a = report.results[pair.a];
    rows.add(pair_name(pair, report), a, pair.as_row(a.metrics[0].metric, a.games));
  }
  return rows.text();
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

// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
std::string text_cell(const std::string& text) {
  std::string cell = printable(text);
  if (trim(cell).find_first_of("=+-@") == 0) cell.insert(0, "'");
  if (cell.find_first_of(",\";") == std::string::npos) return cell;
  return fmt::format("\"{}\"", join(split(cell, '"'), "\"\""));
}

std::string render_csv(const Report& report) {
  return report.sections.empty() ? results_csv(report) : sections_csv(report.sections);
}

}  // namespace alea::app
