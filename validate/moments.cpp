#include "validate/moments.hpp"

#include <cmath>

namespace alea::validate {
namespace {

// What is left of a variance below this share of its terms is rounding.
constexpr double kRounding = 1e-13;

}  // namespace

// Centring on whole numbers first keeps it exact where it matters: a
// variable that never varied has a variance of zero, not of rounding.
double covariance(Int128 x, Int128 y, Int128 products, std::uint64_t games) {
  if (games < 2) return 0;
  const Int128 n = games;
  const Int128 x_centre = x / n;
  const Int128 y_centre = y / n;
  const Int128 x_rest = x - (n * x_centre);
  const Int128 y_rest = y - (n * y_centre);
  const Int128 whole = products - (x_centre * y) - (y_centre * x_rest) - (x_rest * y_rest / n);
  const double part = static_cast<double>(x_rest * y_rest % n) / static_cast<double>(n);
  return (static_cast<double>(whole) - part) / static_cast<double>(games - 1);
}

namespace {

std::optional<Linear> linearised_deviation(Int128 squares, Int128 values, std::uint64_t games) {
  if (games < 2) return std::nullopt;
  const double deviation = std::sqrt(covariance(values, values, squares, games));
  if (deviation == 0) return Linear{0, {squares, values}, {0, 0}};
  const double mean = static_cast<double>(values) / static_cast<double>(games);
  return Linear{deviation, {squares, values}, {0.5 / deviation, -mean / deviation}};
}

}  // namespace

std::optional<Linear> linearised(const Metric& metric, const Measures& measures,
                                 const Tally& tally) {
  if (tally.games_of(metric) == 0) return std::nullopt;
  const Variable& variable = measures.variables[metric.variable];
  const double scale = metric.scale * variable.unit;
  const Int128 sum = tally.sums[metric.variable].values;
  const auto games = static_cast<double>(tally.games_of(metric));
  const double mean = static_cast<double>(sum) / games;
  if (metric.kind == MetricKind::mean || !variable.per) {
    return Linear{metric.offset + (scale * mean), {sum, 0}, {scale, 0}};
  }
  const Int128 per_sum = tally.sums[*variable.per].values;
  if (metric.kind == MetricKind::deviation)
    return linearised_deviation(sum, per_sum, tally.games_of(metric));
  if (per_sum == 0) return std::nullopt;
  const double below = static_cast<double>(per_sum) / games;
  const double ratio = mean / below;
  return Linear{
      metric.offset + (scale * ratio), {sum, per_sum}, {scale / below, -scale * ratio / below}};
}

Products own_products(const Metric& metric, const Measures& measures, const Tally& tally) {
  const Sums& own = tally.sums[metric.variable];
  const auto per = measures.variables[metric.variable].per;
  return {{{own.squares, own.products}, {own.products, per ? tally.sums[*per].squares : 0}}};
}

void Covariance::add(const Linear& a, const Linear& b, const Products& products,
                     std::uint64_t games, double times) {
  for (const int i : {0, 1}) {
    for (const int j : {0, 1}) {
      const double weight = times * a.weights[i] * b.weights[j];
      if (weight == 0) continue;
      const double term = weight * covariance(a.sums[i], b.sums[j], products[i][j], games);
      sum_ += term;
      size_ += std::abs(term);
    }
  }
}

double Covariance::value() const { return std::abs(sum_) > kRounding * size_ ? sum_ : 0; }

double standard_error(const Linear& linear, const Metric& metric, const Measures& measures,
                      const Tally& tally) {
  Covariance variance;
  variance.add(linear, linear, own_products(metric, measures, tally), tally.games_of(metric));
  return std::sqrt(variance.value() / static_cast<double>(tally.games_of(metric)));
}

}  // namespace alea::validate
