#include "report/chart.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

#include "report/wording.hpp"

namespace alea {
namespace {

constexpr std::array kTypeNames = {"bars", "lines", "forest", "grid", "board"};

nlohmann::json printable_list(const Names& texts) {
  nlohmann::json list = nlohmann::json::array();
  for (const std::string& text : texts) list.push_back(printable(text));
  return list;
}

nlohmann::json series_json(const Chart::Series& series) {
  nlohmann::json json = {
      {"name", printable(series.name)}, {"exact", series.exact}, {"colour", series.colour}};
  for (const Chart::Point& point : series.points) {
    nlohmann::json& added = json["points"].emplace_back(
        nlohmann::json{{"x", point.x}, {"y", point.y}, {"text", printable(point.text)}});
    if (point.low && point.high) added.update({{"low", *point.low}, {"high", *point.high}});
  }
  return json;
}

}  // namespace

void Chart::add(const MetricResult& row, double x, const std::string& name, int colour) {
  const auto points_of = [&](bool exact) -> std::vector<Point>& {
    const std::string kind = exact ? "exact" : "simulated";
    const std::string full = name.empty() ? kind : name + (exact && row.estimate ? ", exact" : "");
    const auto found = std::ranges::find_if(
        series, [&](const Series& each) { return each.colour == colour && each.exact == exact; });
    return (found != series.end() ? *found : series.emplace_back(Series{full, exact, colour}))
        .points;
  };
  if (const auto& seen = row.estimate)
    points_of(false).push_back({x, seen->value, seen->low, seen->high, estimate_text(*seen)});
  if (row.exact)
    points_of(true).push_back({.x = x, .y = row.exact->value, .text = exact_text(row)});
}

std::optional<double> value_of(const MetricResult* row) {
  if (row != nullptr && row->estimate) return row->estimate->value;
  return row != nullptr && row->exact ? std::optional(row->exact->value) : std::nullopt;
}

Blocks chart_block(const Chart& chart) {
  if (chart.series.empty() && chart.cells.empty()) return {};
  nlohmann::json json = {{"type", kTypeNames[static_cast<std::size_t>(chart.type)]},
                         {"title", printable(chart.title)},
                         {"note", printable(chart.note)},
                         {"across", printable(chart.across)},
                         {"up", printable(chart.up)},
                         {"labels", printable_list(chart.labels)},
                         {"rowLabels", printable_list(chart.row_labels)},
                         {"logarithmic", chart.logarithmic},
                         {"fromZero", chart.from_zero}};
  if (chart.range) json["range"] = *chart.range;
  for (const Chart::Series& series : chart.series) json["series"].push_back(series_json(series));
  for (const Chart::Cell& cell : chart.cells) {
    json["cells"].push_back({{"x", cell.column},
                             {"y", cell.row},
                             {"name", printable(cell.name)},
                             {"value", cell.value ? nlohmann::json(*cell.value) : nullptr},
                             {"text", printable(cell.text)},
                             {"stripe", cell.stripe}});
  }
  return paragraph(json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace),
                   Block::Kind::chart);
}

}  // namespace alea
