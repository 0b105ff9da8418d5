#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "engine/study/sweep.hpp"
#include "report/chart.hpp"
#include "report/wording.hpp"

namespace alea {
namespace {

constexpr std::size_t kMostCurves = 7;
constexpr std::size_t kLargestGrid = 2500;

using Points = std::vector<std::reference_wrapper<const Summary>>;

// Numbers distinct strings in order of first appearance.
class Numbering {
 public:
  int of(const std::string& text) {
    const auto [found, is_new] = numbers_.try_emplace(text, texts.size());
    if (is_new) texts.push_back(text);
    return found->second;
  }

  Names texts;

 private:
  std::map<std::string, int> numbers_;
};

// One swept key is the x axis, and each combination of the others is a curve.
class Curves {
 public:
  explicit Curves(Points summaries)
      : summaries_(std::move(summaries)), key_(key_with_most_values()) {
    for (const Summary& summary : summaries_) {
      positions_.of(label_text(label_of(summary)));
      curves_.of(curve_name(summary));
      numeric_ = numeric_ && label_of(summary).number();
    }
  }

  Chart chart() {
    const MetricResult* first = summaries_[0].get().headline_row();
    Chart chart = {
        .title = (first != nullptr ? name_of(first->metric) : summaries_[0].get().headline) +
                 " by " + key_,
        .across = key_};
    if (curves_.texts.size() > kMostCurves && summaries_.size() <= kLargestGrid)
      return as_grid(chart);

    chart.type = numeric_ ? Chart::Type::lines : Chart::Type::bars;
    chart.from_zero = !numeric_;
    if (!numeric_) chart.labels = positions_.texts;
    if (curves_.texts.size() > kMostCurves)
      chart.note =
          fmt::format("These are the first {} of {} curves.", kMostCurves, curves_.texts.size());
    for (const Summary& summary : summaries_) {
      const MetricResult* row = summary.headline_row();
      const std::size_t curve = curves_.of(curve_name(summary));
      if (row == nullptr || curve >= kMostCurves) continue;
      const double x = numeric_ ? label_of(summary).number().value_or(0)
                                : positions_.of(label_text(label_of(summary)));
      chart.add(*row, x, curves_.texts[curve], static_cast<int>(curve));
    }
    if (chart.note.empty() && curves_.texts.size() > 1 && first != nullptr && first->estimate &&
        first->exact)
      chart.note = numeric_ ? "The exact values are dashed." : "The exact values are outlined.";
    for (Chart::Series& series : chart.series) {
      std::ranges::stable_sort(series.points, {}, &Chart::Point::x);
      const double least = series.points.front().x;
      const double middle = series.points[series.points.size() / 2].x;
      chart.logarithmic = numeric_ && least > 0 && series.points.back().x >= 8 * middle;
    }
    return chart;
  }

 private:
  Chart as_grid(Chart chart) {
    chart.type = Chart::Type::grid;
    for (const Summary& summary : summaries_) {
      const MetricResult* row = summary.headline_row();
      const std::string position = label_text(label_of(summary));
      chart.cells.push_back({positions_.of(position), curves_.of(curve_name(summary)),
                             fmt::format("{}, {}={}", curve_name(summary), key_, position),
                             value_of(row), row != nullptr ? value_text(*row) : ""});
    }
    chart.labels = positions_.texts;
    chart.row_labels = curves_.texts;
    return chart;
  }

  std::string key_with_most_values() const {
    std::map<std::string, Numbering> values;
    for (const Summary& summary : summaries_) {
      for (const Value& label : summary.sweep.entries()) values[label.key].of(label_text(label));
    }
    return std::ranges::max_element(
               summaries_[0].get().sweep.entries(), {},
               [&](const Value& label) { return values[label.key].texts.size(); })
        ->key;
  }

  const Value& label_of(const Summary& summary) const { return *summary.sweep.find(key_); }

  std::string curve_name(const Summary& summary) const {
    Value others = summary.sweep;
    others.erase(key_);
    Names parts = {
        summary.candidate + (summary.opponent.empty() ? "" : " against " + summary.opponent),
        point_text(others)};
    std::erase(parts, "");
    return join(parts);
  }

  Points summaries_;
  std::string key_;
  Numbering positions_;
  Numbering curves_;
  bool numeric_ = true;
};

}  // namespace

// A sweep of the seats can change the headline, and each headline needs a chart of its own.
Blocks sweep_charts(std::span<const Summary> summaries) {
  Numbering headlines;
  std::map<int, Points> by_headline;
  for (const Summary& summary : summaries)
    by_headline[headlines.of(summary.headline)].emplace_back(summary);
  Blocks charts;
  for (const auto& [number, points] : by_headline) {
    charts += chart_block(Curves(points).chart());
  }
  return charts;
}

}  // namespace alea
