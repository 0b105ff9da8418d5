#include "alea/validate/estimate.hpp"

#include <algorithm>
#include <cmath>

#include "alea/validate/distributions.hpp"

namespace alea::validate {
namespace {

constexpr double kTail = 0.025;

// What is left of a ratio's variance below this share of its terms is rounding.
constexpr double kRounding = 1e-13;

double mean_of(const Sums& sums, std::uint64_t games) {
  return static_cast<double>(sums.values) / static_cast<double>(games);
}

// The sample covariance. Centring on whole numbers first keeps it exact where it matters: a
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

double variance(const Sums& sums, std::uint64_t games) {
  return covariance(sums.values, sums.values, sums.squares, games);
}

// A mean or a ratio in its variable's own units.
struct Sample {
  double value;
  double variance;  // of one game's part in it
  double least;     // no true value can lie outside least..most
  double most;
  double weight = 1;  // the most that one game can weigh, an average game weighing 1
};

Sample sample_of_mean(const Variable& variable, const Sums& sums, std::uint64_t games) {
  return {mean_of(sums, games), variance(sums, games), static_cast<double>(variable.least),
          static_cast<double>(variable.most)};
}

// By the delta method, a game's part in the ratio r of x to y is (x - r y) / mean of y.
Sample sample_of_ratio(const Variable& variable, const Sums& x, const Variable& per, const Sums& y,
                       std::uint64_t games) {
  const double below = mean_of(y, games);
  const double ratio = mean_of(x, games) / below;
  const double terms = variance(x, games) + (ratio * ratio * variance(y, games));
  const double residual = terms - (2 * ratio * covariance(x.values, y.values, x.products, games));
  return {.value = ratio,
          .variance = residual > kRounding * terms ? residual / (below * below) : 0,
          .least = 0,
          .most = static_cast<double>(variable.most) / static_cast<double>(per.most),
          .weight = static_cast<double>(per.most) / below};
}

Estimate interval_of(const Sample& sample, std::uint64_t games) {
  const auto n = static_cast<double>(games);
  const double error = std::sqrt(sample.variance / n);
  if (error > 0) {
    const double half = student_above(kTail, n - 1) * error;
    return {sample.value, error, std::max(sample.least, sample.value - half),
            std::min(sample.most, sample.value + half)};
  }
  // Every game gave the same, so all that can be wrong is a kind of game too rare to have come up.
  const double unseen = std::min(1.0, sample.weight * estimate_chance(0, games).high);
  return {sample.value, 0, sample.value - (unseen * (sample.value - sample.least)),
          sample.value + (unseen * (sample.most - sample.value))};
}

Estimate scaled(const Estimate& own, double scale, double offset) {
  const auto [low, high] = std::minmax({offset + (scale * own.low), offset + (scale * own.high)});
  return {offset + (scale * own.value), std::abs(scale) * own.standard_error, low, high};
}

}  // namespace

// The interval is Clopper and Pearson's, which is right at zero hits.
Estimate estimate_chance(std::uint64_t hits, std::uint64_t games) {
  const double share = static_cast<double>(hits) / static_cast<double>(games);
  return {.value = share,
          .standard_error = std::sqrt(share * (1 - share) / static_cast<double>(games)),
          .low = chance_giving_at_least(hits, games, kTail),
          .high = hits == games ? 1 : chance_giving_at_least(hits + 1, games, 1 - kTail)};
}

std::optional<Estimate> estimate(const Metric& metric, const Measures& measures,
                                 const Tally& tally) {
  if (metric.kind == MetricKind::solved) return std::nullopt;
  if (metric.kind == MetricKind::chance) return estimate_chance(tally.hits(metric), tally.games);

  const Variable& variable = measures.variables[metric.variable];
  const Sums& sums = tally.sums[metric.variable];
  Sample sample = sample_of_mean(variable, sums, tally.games);
  if (metric.kind == MetricKind::ratio && variable.per) {
    const Sums& below = tally.sums[*variable.per];
    if (below.values == 0) return std::nullopt;
    sample = sample_of_ratio(variable, sums, measures.variables[*variable.per], below, tally.games);
  }
  return scaled(interval_of(sample, tally.games), metric.scale * variable.unit, metric.offset);
}

}  // namespace alea::validate
