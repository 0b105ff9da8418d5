#include "exact/distributions.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace alea::exact {
namespace {

// In floating point, dividing by the total makes a certain outcome's chance 1 exactly.
Number chance_of(const Metric& metric, const Distribution& distribution) {
  Number inside;
  Number outside;
  for (std::size_t bin = 0; bin < distribution.histogram.size(); ++bin) {
    (metric.counts(bin) ? inside : outside) += distribution.histogram[bin];
  }
  if (inside.is_fraction()) return inside;
  return outside.is_fraction() && outside.is_zero() ? Number::whole(1)
                                                    : inside / (inside + outside);
}

// By the delta method, a game contributes its squared distance from the mean over twice the
// deviation.
ExactValue deviation_of(const Distribution& squares, const Distribution& values, double tolerance,
                        const Effort& effort) {
  const double mean = values.mean.value();
  ExactValue deviation{.value = std::sqrt(values.variance), .tolerance = tolerance, .centre = mean};
  if (!effort.variances) return deviation;
  const double of_distances =
      squares.variance - (4 * mean * squares.covariance) + (4 * mean * mean * values.variance);
  deviation.variance =
      values.variance > 0 ? std::max(0.0, of_distances) / (4 * values.variance) : 0;
  return deviation;
}

std::optional<ExactValue> value_of(const Metric& metric, const Measures& measures,
                                   const Distributions& distributions, const Effort& effort) {
  const Distribution& distribution = distributions.of[metric.variable];
  if (metric.kind == MetricKind::chance)
    return to_exact(chance_of(metric, distribution), distributions.tolerance);

  Number mean = distribution.mean;
  double variance = distribution.variance;
  double weight = 1;
  const auto per = measures.variables[metric.variable].per;
  if (per && metric.kind == MetricKind::deviation)
    return deviation_of(distribution, distributions.of[*per], distributions.tolerance, effort);
  if (per && metric.kind == MetricKind::ratio) {
    const Distribution& below = distributions.of[*per];
    if (below.mean.is_zero()) return std::nullopt;
    mean = distribution.mean / below.mean;
    weight = below.mean.value();
    const double ratio = mean.value();
    variance = (distribution.variance - (2 * ratio * distribution.covariance) +
                (ratio * ratio * below.variance)) /
               (weight * weight);
  }
  ExactValue value =
      to_exact(Number::decimal(metric.offset) + (Number::decimal(metric.scale) * mean),
               distributions.tolerance);
  value.weight = weight;
  if (effort.variances) value.variance = metric.scale * metric.scale * std::max(0.0, variance);
  return value;
}

}  // namespace

Distribution distribution_of(const std::vector<Number>& chances, const Variable& variable) {
  Distribution distribution{.histogram = std::vector<Number>(variable.bins + 1)};
  for (std::int64_t value = 0; value < std::ssize(chances); ++value) {
    distribution.mean += chances[value] * value;
    distribution.histogram[variable.bin(value)] += chances[value];
  }
  for (std::int64_t value = 0; value < std::ssize(chances); ++value) {
    const double deviation = static_cast<double>(value) - distribution.mean.value();
    distribution.variance += chances[value].value() * deviation * deviation;
  }
  return distribution;
}

Distribution distribution_of_square(const std::vector<Number>& chances) {
  const auto mean_of = [&](const auto& function) {
    double sum = 0;
    for (std::size_t value = 0; value < chances.size(); ++value) {
      sum += chances[value].value() * function(static_cast<double>(value));
    }
    return sum;
  };
  const double mean = mean_of([](double x) { return x; });
  const double square = mean_of([](double x) { return x * x; });
  return {.mean = Number::floating(square),
          .variance = mean_of([&](double x) { return ((x * x) - square) * ((x * x) - square); }),
          .covariance = mean_of([&](double x) { return ((x * x) - square) * (x - mean); })};
}

ExactValue to_exact(const Number& number, double tolerance) {
  return {.value = number.value(),
          .fraction = tolerance == 0 ? number.fraction() : std::string(),
          .tolerance = tolerance};
}

Solution solution_of(const Measures& measures, const Distributions& distributions,
                     const Effort& effort) {
  Solution solution;
  for (const Metric& metric : measures.metrics) {
    if (metric.kind == MetricKind::solved) continue;
    if (auto value = value_of(metric, measures, distributions, effort)) {
      if (!effort.fractions) value->fraction.clear();
      solution.metrics[metric.id()] = *value;
    }
  }
  for (std::size_t v = 0; v < measures.variables.size(); ++v) {
    if (measures.variables[v].bins == 0) continue;
    std::vector<double>& chances = solution.histograms[measures.variables[v].name];
    for (const Number& chance : distributions.of[v].histogram) chances.push_back(chance.value());
  }
  return solution;
}

}  // namespace alea::exact
