#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/number_text.hpp"
#include "report/parts.hpp"
#include "report/wording.hpp"

namespace alea {
namespace {

constexpr std::size_t kLongestFamilyShown = 16;
constexpr std::size_t kRowsShown = 10;
constexpr std::array kShares = {0.001, 0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99, 0.999};
// A simulated tail is left blank until this many games fall in it.
constexpr double kFewestGamesInATail = 10;
constexpr double kRoundingOfASum = 1e-12;

using Rows = std::vector<const MetricResult*>;

// The rows of a family of metrics that a table shows.
struct ShownRows {
  Rows rows;
  std::string rest;  // a line about the rows left out, if any were
};

// The exact value where there is one, so that noise does not choose the rows.
double size_of(const MetricResult* row) {
  if (row->exact) return row->exact->value;
  return row->estimate ? row->estimate->value : 0;
}

ShownRows largest(Rows rows, bool ranked) {
  const std::size_t hidden = rows.size() - kRowsShown;
  std::ranges::stable_sort(rows, std::greater(), size_of);
  const std::string rest =
      fmt::format("... and {} more, from {} down to {}", hidden,
                  rough_count(size_of(rows[kRowsShown])), rough_count(size_of(rows.back())));
  rows.resize(kRowsShown);
  if (!ranked) std::ranges::sort(rows);
  return {rows, rest};
}

// Picks rows at geometric intervals: densely at the start of a curve, and sparsely later.
ShownRows spread_out(const Rows& rows) {
  ShownRows shown;
  std::size_t next = 0;
  for (std::size_t i = 0; i < kRowsShown; ++i) {
    const double step = std::pow(rows.size(), static_cast<double>(i) / (kRowsShown - 1));
    next = std::max(next + 1, static_cast<std::size_t>(std::lround(step)));
    shown.rows.push_back(rows[next - 1]);
  }
  shown.rest = fmt::format("... and {} more between these", rows.size() - kRowsShown);
  return shown;
}

ShownRows condensed(std::span<const MetricResult> family, bool all_rows) {
  Rows rows;
  for (const MetricResult& row : family) rows.push_back(&row);
  if (all_rows || rows.size() <= kLongestFamilyShown) return {rows};
  const Metric& first = family[0].metric;
  const bool named = !first.label.empty();
  ShownRows shown = named || first.is_outcome ? largest(rows, named) : spread_out(rows);
  shown.rest += " (--all shows them)";
  return shown;
}

// The least value that this share of the games do not exceed.
template <class Chance>
std::string quantile(std::span<const MetricResult> family, double share, const Chance& chance_of) {
  double reached = 0;
  for (const MetricResult& row : family) {
    reached += chance_of(row);
    if (reached >= share - kRoundingOfASum) return plain_index(row.metric.index);
  }
  return {};
}

Names simulated_quantiles(std::span<const MetricResult> family) {
  const auto chance_of = [](auto& row) { return row.estimate ? row.estimate->value : 0; };
  Names cells = {"  simulated"};
  for (const double share : kShares) {
    const double in_tail = std::min(share, 1 - share) * static_cast<double>(family[0].games);
    const bool enough = share == 0.5 || in_tail >= kFewestGamesInATail;
    cells.push_back(enough ? quantile(family, share, chance_of) : "");
  }
  return cells;
}

Names exact_quantiles(std::span<const MetricResult> family) {
  const auto chance_of = [](auto& row) { return row.exact ? row.exact->value : 0; };
  Names cells = {"  exact"};
  for (const double share : kShares) cells.push_back(quantile(family, share, chance_of));
  return cells;
}

// Whether the family is NAME[=k] for more values of k than a table shows.
bool has_quantiles(std::span<const MetricResult> family) {
  const Metric& first = family[0].metric;
  return family.size() > kLongestFamilyShown && first.is_outcome && first.index.starts_with('=');
}

// Summarises a long distribution by its median and its tails.
Blocks quantiles_text(std::span<const MetricResult> family, bool all_rows) {
  std::vector<Names> rows = {{"  percentile"}};
  for (const double share : kShares) {
    rows[0].push_back(share == 0.5 ? "median" : fmt::format("{:g}%", 100 * share));
  }
  if (family[0].estimate) rows.push_back(simulated_quantiles(family));
  if (family[0].exact) rows.push_back(exact_quantiles(family));
  const std::string& name = family[0].metric.name;
  return paragraph(fmt::format("The distribution of {}{}", name,
                               all_rows ? "" : fmt::format(" (--all shows each {}[=k])", name)),
                   Block::Kind::heading) +
         table_of(rows);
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

// Its percentiles at a few points, as played or else exactly.
Blocks series_text(const SeriesBands& series) {
  const bool is_exact = series.simulated.empty();
  const std::vector<SeriesBands::Point>& points = is_exact ? series.exact : series.simulated;
  std::vector<Names> rows = {{"  percentile"}};
  for (const int percent : SeriesBands::kPercentiles)
    rows[0].push_back(percent == 50 ? "median" : fmt::format("{}%", percent));
  const std::size_t shown = std::min(kRowsShown, points.size());
  for (std::size_t i = 1; i <= shown; ++i) {
    const std::size_t point = i * points.size() / shown;
    Names& cells = rows.emplace_back(Names{fmt::format("  {}[{}]", series.name, point)});
    for (const double value : points[point - 1]) cells.push_back(fmt::format("{:.12g}", value));
  }
  return paragraph(
             fmt::format(
                 "{} over time, {}{}", series.name, is_exact ? "exact" : "simulated",
                 series.resolution > 0 ? fmt::format(", to within {:.2g}", series.resolution) : ""),
             Block::Kind::heading) +
         table_of(rows);
}

std::string arithmetic_text(const ExactValue& exact) {
  if (exact.tolerance > 0)
    return fmt::format("floating point, converged to {:.0e}", exact.tolerance);
  if (exact.fraction.empty()) return "floating point";
  return exact.fraction.size() <= kLongestFraction ? exact.fraction
                                                   : "rational (see --format json)";
}

// Which columns a summary's table has.
struct Layout {
  bool estimates, exact, tests;

  Names header() const {
    if (!estimates) return {"metric", "exact", "form"};
    Names cells = {"metric", "estimate", "95% interval"};
    if (exact) cells.emplace_back("exact");
    if (tests) cells.insert(cells.end(), {"p-value", "would catch"});
    return cells;
  }

  Names cells(const MetricResult& row) const {
    if (!estimates) {
      return {name_of(row.metric), exact_text(row), row.exact ? arithmetic_text(*row.exact) : ""};
    }
    Names cells = {name_of(row.metric), "", ""};
    if (const auto& seen = row.estimate) {
      cells[1] = at_precision(seen->value, *seen);
      cells[2] = interval_text(*seen);
    }
    if (exact) cells.push_back(exact_text(row));
    if (row.p_value) {
      cells.push_back(fmt::format("{:.2g}", *row.p_value));
      cells.push_back(row.detectable ? fmt::format("± {:.2g}", *row.detectable) : "nothing");
    }
    return cells;
  }
};

}  // namespace

Blocks metrics_table(const Summary& summary, bool all_rows) {
  const Layout layout = {.estimates = summary.games > 0,
                         .exact = std::ranges::any_of(
                             summary.metrics, [](auto& row) { return row.exact.has_value(); }),
                         .tests = !summary.tests.empty()};
  std::vector<Names> rows = {layout.header()};
  bool last_stood_apart = false;
  std::vector<Blocks> apart;  // the families that have a table of their own
  const auto families = families_in(summary);
  for (std::span left = families; !left.empty(); left = left.subspan(1)) {
    const auto family = left[0];
    if (is_cumulative(left)) {
      apart.push_back(bars_table(family, left[1], left[2], all_rows));
      left = left.subspan(2);
      continue;
    }
    if (is_grid(family)) {
      apart.push_back(grid_text(family));
      continue;
    }
    if (has_quantiles(family)) {
      apart.push_back(quantiles_text(family, all_rows));
      if (!all_rows) continue;
    }
    const ShownRows shown = condensed(family, all_rows);
    const bool stands_apart = family.size() > 2;
    if ((stands_apart || last_stood_apart) && rows.size() > 1) rows.emplace_back();
    last_stood_apart = stands_apart;
    for (const MetricResult* row : shown.rows) rows.push_back(layout.cells(*row));
    if (!shown.rest.empty()) rows.push_back({shown.rest});
  }
  for (const SeriesBands& series : summary.series) apart.push_back(series_text(series));
  return spaced({table_of(rows), spaced(apart)});
}

}  // namespace alea
