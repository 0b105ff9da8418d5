#include "alea/app/render/grid.hpp"

#include <fmt/format.h>

#include "alea/app/render/text.hpp"
#include "alea/app/render/wording.hpp"

namespace alea::app {

bool is_grid(std::span<const MetricResult> family) {
  const Metric& first = family[0].metric;
  return first.kind == MetricKind::solved && first.index.find(kGridSeparator) != std::string::npos;
}

Blocks grid_text(std::span<const MetricResult> family) {
  std::vector<Names> rows = {{""}};
  for (const MetricResult& cell : family) {
    const Names indices = split(cell.metric.index, kGridSeparator);
    const std::string heading = fmt::format("  {} {}", indices[0], cell.metric.label);
    if (rows.back()[0] != heading) rows.push_back({heading});
    const std::size_t column = find_name(indices[1], rows[0]).value_or(rows[0].size());
    if (column == rows[0].size()) rows[0].push_back(indices[1]);
    rows.back().resize(rows[0].size());
    if (cell.exact) rows.back()[column] = fmt::format("{:.5g}", cell.exact->value);
  }
  for (Names& row : rows) row.resize(rows[0].size());
  return paragraph(fmt::format("{0}, by row and column as in {1}", family[0].metric.name,
                               family[0].metric.id()),
                   Block::Kind::heading) +
         table_of(rows);
}

}  // namespace alea::app
