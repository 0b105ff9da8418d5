#include "alea/app/render/condense.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "alea/app/render/text.hpp"

namespace alea::app {
namespace {

constexpr std::size_t kRowsShown = 10;

using Rows = std::vector<const MetricResult*>;

// The exact value where there is one, so that noise does not choose the rows.
double size_of(const MetricResult* row) {
  if (row->exact) return row->exact->value;
  return row->estimate ? row->estimate->value : 0;
}

Shown largest(Rows rows, bool ranked) {
  const std::size_t hidden = rows.size() - kRowsShown;
  std::ranges::stable_sort(rows, std::greater(), size_of);
  const std::string rest =
      fmt::format("... and {} more, from {} down to {}", hidden,
                  rough_count(size_of(rows[kRowsShown])), rough_count(size_of(rows.back())));
  rows.resize(kRowsShown);
  if (!ranked) std::ranges::sort(rows);
  return {rows, rest};
}

// A curve is shown closely at its start and more and more thinly after.
Shown spread_out(const Rows& rows) {
  Shown shown;
  std::size_t next = 0;
  for (std::size_t i = 0; i < kRowsShown; ++i) {
    const double step = std::pow(rows.size(), static_cast<double>(i) / (kRowsShown - 1));
    next = std::max(next + 1, static_cast<std::size_t>(std::lround(step)));
    shown.rows.push_back(rows[next - 1]);
  }
  shown.rest = fmt::format("... and {} more between these", rows.size() - kRowsShown);
  return shown;
}

}  // namespace

Shown condensed(std::span<const MetricResult> family, bool all_rows) {
  Rows rows;
  for (const MetricResult& row : family) rows.push_back(&row);
  if (all_rows || rows.size() <= kLongestFamilyShown) return {rows};
  const Metric& first = family[0].metric;
  const bool named = !first.label.empty();
  Shown shown = named || first.is_outcome ? largest(rows, named) : spread_out(rows);
  shown.rest += " (--all shows them)";
  return shown;
}

}  // namespace alea::app
