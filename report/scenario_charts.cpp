#include <fmt/format.h>

#include <algorithm>

#include "core/numbers.hpp"
#include "report/chart.hpp"
#include "report/wording.hpp"

namespace alea {
namespace {

using Family = std::span<const MetricResult>;

constexpr std::size_t kMostBars = 30;
constexpr std::size_t kLargestBoardDrawn = 81;
constexpr double kTailLeftOut = 0.0005;

Chart convergence_chart(const Summary& summary, const MetricResult& headline) {
  Chart chart = {.type = Chart::Type::lines,
                 .title = name_of(headline.metric) + " as the games add up",
                 .note = "The band is the 95% interval.",
                 .across = "games",
                 .logarithmic = true};
  for (const auto& [games, estimate] : summary.convergence)
    chart.add({headline.metric, games, estimate, headline.exact}, static_cast<double>(games));
  // The first intervals are so wide that they would flatten the rest.
  const validate::Estimate& early = summary.convergence[summary.convergence.size() / 5].estimate;
  const double end = summary.convergence.back().estimate.value;
  if (early.standard_error > 0) {
    const double low = end - (1.5 * early.half_width());
    chart.range = {std::min(early.low, end) >= 0 ? std::max(low, 0.0) : low,
                   end + (1.5 * early.half_width())};
  }
  return chart;
}

Family without_tails(Family family) {
  for (double left_out = 0; family.size() > 1; family = family.subspan(1)) {
    left_out += value_of(&family.front()).value_or(0);
    if (left_out > kTailLeftOut) break;
  }
  for (double left_out = 0; family.size() > 1; family = family.first(family.size() - 1)) {
    left_out += value_of(&family.back()).value_or(0);
    if (left_out > kTailLeftOut) break;
  }
  return family;
}

std::optional<double> number_of(const MetricResult& row) {
  return parse_real(plain_index(row.metric.index));
}

Chart family_chart(Family family, const std::string& meaning) {
  const Metric& first = family[0].metric;
  Chart chart = {.type = Chart::Type::bars,
                 .title = first.is_outcome ? "The distribution of " + first.name : first.name,
                 .note = meaning,
                 .up = first.is_outcome ? "chance" : "",
                 .from_zero = true};
  const bool is_long = family.size() > kMostBars;
  if (is_long && first.label.empty() && number_of(family[0])) {
    chart.type = Chart::Type::lines;
    if (first.is_outcome) chart.across = first.name;
    for (const MetricResult& row : first.is_outcome ? without_tails(family) : family) {
      if (const auto x = number_of(row)) chart.add(row, *x);
    }
    return chart;
  }
  std::vector<const MetricResult*> rows;
  for (const MetricResult& row : family) rows.push_back(&row);
  if (is_long) {
    std::ranges::stable_sort(rows, std::greater(), [](auto* row) { return value_of(row); });
    rows.resize(kMostBars);
    chart.title += fmt::format(": the largest {} of {}", kMostBars, family.size());
  }
  for (const MetricResult* row : rows) {
    const Metric& metric = row->metric;
    chart.add(*row, static_cast<double>(chart.labels.size()));
    chart.labels.push_back(metric.label.empty() ? plain_index(metric.index) : metric.label);
  }
  return chart;
}

Chart cumulative_chart(Family exactly, Family cumulative, const char* relation) {
  const std::string& name = exactly[0].metric.name;
  Chart chart = {.type = Chart::Type::lines,
                 .title = fmt::format("The chance that {} is {} each value", name, relation),
                 .across = name,
                 .up = "chance",
                 .from_zero = true};
  for (const MetricResult& row : exactly.size() > kMostBars ? without_tails(exactly) : exactly)
    chart.add(cumulative[&row - exactly.data()], number_of(row).value_or(0));
  return chart;
}

// Each band is a curve of the median, with the band as its interval.
Chart series_chart(const SeriesBands& series) {
  constexpr std::size_t kMedian = SeriesBands::kPercentiles.size() / 2;
  Chart chart = {.type = Chart::Type::lines,
                 .title = series.name + " over time",
                 .note =
                     "The line is the median. The dark band holds the middle 50% of games, and the "
                     "light band the middle 90%.",
                 .across = "point",
                 .up = series.name};
  const auto add = [&](Chart::Series curve, const std::vector<SeriesBands::Point>& points,
                       std::size_t low) {
    for (const SeriesBands::Point& point : points) {
      const double high = point[point.size() - 1 - low];
      curve.points.push_back(
          {static_cast<double>(curve.points.size() + 1), point[kMedian], point[low], high,
           low == kMedian
               ? fmt::format("{:g}", high)
               : fmt::format("{:g} to {:g}, median {:g}", point[low], high, point[kMedian])});
    }
    if (!points.empty()) chart.series.push_back(std::move(curve));
  };
  const auto& banded = series.simulated.empty() ? series.exact : series.simulated;
  add({"middle 90%"}, banded, 0);
  add({"middle 50%"}, banded, 1);
  if (!series.simulated.empty()) add({"exact median", true}, series.exact, kMedian);
  return chart;
}

// The track starts at the bottom right and runs clockwise.
std::pair<int, int> place_on_track(int square, int side) {
  const int along = square % side;
  switch (square / side) {
    case 0:
      return {side - along, side};
    case 1:
      return {0, side - along};
    case 2:
      return {along, 0};
    default:
      return {side, along};
  }
}

Chart board_chart(Family family, const std::vector<Spot>& board, const std::string& meaning) {
  Chart chart = {.type = Chart::Type::board,
                 .title = family[0].metric.name + " on the board",
                 .note = meaning};
  const auto track =
      static_cast<int>(std::ranges::count_if(board, [](const Spot& spot) { return !spot.beside; }));
  const int side = std::max(2, (track + 3) / 4);
  for (int square = 0; square < std::ssize(board); ++square) {
    const Spot& spot = board[square];
    auto [column, row] = place_on_track(spot.beside.value_or(square), side);
    if (spot.beside) {
      column = std::clamp(column, 1, side - 1);
      row = std::clamp(row, 1, side - 1);
    }
    const auto found = std::ranges::find(
        family, std::to_string(square), [](const MetricResult& each) { return each.metric.index; });
    const MetricResult* own = found != family.end() ? &*found : nullptr;
    chart.cells.push_back({column, row, spot.name, value_of(own),
                           own != nullptr ? value_text(*own) : "", spot.colour});
  }
  return chart;
}

}  // namespace

Blocks scenario_charts(const Summary& summary) {
  Blocks charts;
  for (const SeriesBands& series : summary.series) charts += chart_block(series_chart(series));
  const auto families = families_in(summary);
  for (std::span left = families; !left.empty(); left = left.subspan(1)) {
    const Family family = left[0];
    if (is_cumulative(left)) {
      charts += chart_block(family_chart(family, "")) +
                chart_block(cumulative_chart(family, left[1], "at least")) +
                chart_block(cumulative_chart(family, left[2], "at most"));
      left = left.subspan(2);
      continue;
    }
    const Metric& first = family[0].metric;
    // Two bars of nearly one height, such as the ends of a bound, would show nothing.
    const bool is_a_pair_of_values = family.size() == 2 && first.kind == MetricKind::solved;
    if (family.size() < 2 || is_a_pair_of_values || is_grid(family)) continue;
    const auto meaning = summary.meanings.find(first.name);
    const std::string note =
        meaning != summary.meanings.end() && !first.index.starts_with('=') ? meaning->second : "";
    const bool is_drawn_as_a_board =
        first.on_board && !summary.board.empty() && summary.board.size() <= kLargestBoardDrawn;
    const Blocks chart = chart_block(is_drawn_as_a_board ? board_chart(family, summary.board, note)
                                                         : family_chart(family, note));
    const bool is_of_the_headline = unindexed(summary.headline) == first.name;
    charts = is_of_the_headline ? chart + charts : charts + chart;
  }
  const MetricResult* headline = summary.headline_row();
  if (headline == nullptr || summary.convergence.empty()) return charts;
  const Blocks convergence = chart_block(convergence_chart(summary, *headline));
  charts.insert(charts.begin() + (charts.empty() ? 0 : 1), convergence.begin(), convergence.end());
  return charts;
}

}  // namespace alea
