#include "engine/compare/pooled_exact.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/numeric_metrics.hpp"
#include "validate/estimate.hpp"

namespace alea {
namespace {

// One for each placement; none unless all are known.
std::vector<ExactValue> values_over(const Entrant& entrant, const Metric& metric,
                                    const std::vector<Solution>& by_lineup) {
  std::vector<ExactValue> values;
  for (const auto [lineup, seat] : entrant.placements) {
    const auto found = by_lineup[lineup].metrics.find(for_seat(metric.id(), seat));
    if (found == by_lineup[lineup].metrics.end()) return {};
    values.push_back(found->second);
  }
  return values;
}

double weighted_mean(std::span<const ExactValue> values, const auto& part) {
  double sum = 0;
  double weights = 0;
  for (const ExactValue& value : values) {
    sum += value.weight * value.counted * std::invoke(part, value);
    weights += value.weight * value.counted;
  }
  return sum / weights;
}

// By the law of total covariance.
double pooled_statistic(const Metric& metric, std::span<const ExactValue> values) {
  using Part = double Moments::*;
  const auto mean = [&](Part part) {
    return weighted_mean(values, [&](const ExactValue& value) { return value.moments.*part; });
  };
  const auto covariance = [&](Part within, Part a, Part b) {
    return mean(within) + weighted_mean(values, [&](const ExactValue& value) {
             return (value.moments.*a - mean(a)) * (value.moments.*b - mean(b));
           });
  };
  const double xx = covariance(&Moments::xx, &Moments::x, &Moments::x);
  if (metric.kind == MetricKind::sd) return std::sqrt(xx);
  return covariance(&Moments::xy, &Moments::x, &Moments::y) /
         std::sqrt(xx * covariance(&Moments::yy, &Moments::y, &Moments::y));
}

double pooled_percentile(const Entrant& entrant, const Metric& metric,
                         std::span<const ExactValue> values, const std::vector<Solution>& by_lineup,
                         const Measures& own) {
  double counted = 0;
  for (const ExactValue& value : values) counted += value.counted;
  std::map<std::int64_t, double> mixture;
  Metric seated;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const auto [lineup, seat] = entrant.placements[i];
    seated = own.find(for_seat(metric.id(), seat)).value_or(Metric());
    for (const ValueChance& each : by_lineup[lineup].values.at(own.variables[seated.variable].name))
      mixture[each.value] += each.chance * values[i].counted / counted;
  }
  ValueChances all;
  for (const auto& [value, chance] : mixture) all.push_back({value, chance});
  return GameValue(seated, own.variables[seated.variable])(percentile_of(all, metric.share));
}

}  // namespace

std::optional<ExactValue> exact_over(const Entrant& entrant, const Metric& metric,
                                     const std::vector<Solution>& by_lineup, const Measures& own) {
  const std::vector<ExactValue> values = values_over(entrant, metric, by_lineup);
  if (values.empty()) return std::nullopt;
  ExactValue pooled{.value = weighted_mean(values, &ExactValue::value),
                    .tolerance = std::ranges::max(values, {}, &ExactValue::tolerance).tolerance};
  if (metric.is_statistic() && values.size() > 1) {
    pooled.value = metric.kind == MetricKind::percentile
                       ? pooled_percentile(entrant, metric, values, by_lineup, own)
                       : pooled_statistic(metric, values);
  }
  return pooled;
}

// With several placements only an upper bound is known, which is far too high for most games. So it
// is used only when the sample variance cannot explain the distance from the exact mean.
std::optional<double> variance_over(const Entrant& entrant, const Metric& metric,
                                    const std::vector<Solution>& by_lineup,
                                    const Measures& measures, const Tally& tally) {
  constexpr double kErrorsTooFar = 3;
  const std::vector<ExactValue> values = values_over(entrant, metric, by_lineup);
  if (values.empty() ||
      !std::ranges::all_of(values, [](auto& value) { return value.variance.has_value(); }))
    return std::nullopt;
  if (metric.is_statistic()) return values.size() == 1 ? values[0].variance : std::nullopt;
  double deviation = 0;  // for each game played, whether or not it counts
  for (const ExactValue& value : values)
    deviation +=
        std::sqrt(value.variance.value_or(0) / value.counted) / static_cast<double>(values.size());
  if (values.size() == 1 || deviation == 0) return deviation * deviation;
  const auto seen = validate::estimate(metric, measures, tally);
  if (!seen) return std::nullopt;
  const double off = std::abs(seen->value - weighted_mean(values, &ExactValue::value));
  const bool is_too_far = off > (kErrorsTooFar * seen->standard_error) + (1e-9 * deviation);
  if (is_too_far) return deviation * deviation;
  return seen->standard_error == 0 ? std::optional(0.0) : std::nullopt;
}

}  // namespace alea
