#include <fmt/format.h>

#include <algorithm>

#include "report/chart.hpp"

namespace alea {
namespace {

int position_in(Names& labels, const std::string& label) {
  const auto place = std::ranges::find(labels, label) - labels.begin();
  if (place == std::ssize(labels)) labels.push_back(label);
  return static_cast<int>(place);
}

Chart::Point point_of(const Plot::Point& point, double x) {
  return {x, point.y, point.y - point.error, point.y + point.error,
          point.error > 0 ? fmt::format("{:.6g} ± {:.6g}", point.y, point.error)
                          : fmt::format("{:.6g}", point.y)};
}

}  // namespace

Blocks section_chart(const Section& section) {
  if (!section.plot || section.plot->points.empty()) return {};
  const Plot& plot = *section.plot;
  Chart chart = {.title = plot.title};
  switch (plot.kind) {
    case Plot::Kind::curve:
      chart.type = Chart::Type::lines;
      chart.across = plot.across;
      chart.series = {{plot.up}};
      for (const Plot::Point& point : plot.points)
        chart.series[0].points.push_back(point_of(point, point.x));
      break;
    case Plot::Kind::changes:
      chart.type = Chart::Type::forest;
      chart.from_zero = true;
      chart.series = {{plot.up}};
      for (const Plot::Point& point : plot.points)
        chart.series[0].points.push_back(point_of(point, position_in(chart.labels, point.row)));
      break;
    case Plot::Kind::mix:
      chart.type = Chart::Type::grid;
      for (const Plot::Point& point : plot.points) {
        chart.cells.push_back({position_in(chart.labels, point.column),
                               position_in(chart.row_labels, point.row),
                               fmt::format("{} at {}", point.column, point.row), point.y,
                               fmt::format("{:.3g}% of the time", 100 * point.y)});
      }
  }
  return chart_block(chart);
}

}  // namespace alea
