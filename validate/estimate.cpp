#include "validate/estimate.hpp"

#include <algorithm>
#include <cmath>

#include "validate/distributions.hpp"
#include "validate/jackknife.hpp"
#include "validate/moments.hpp"
#include "validate/percentiles.hpp"
#include "validate/tails.hpp"

namespace alea::validate {
namespace {

constexpr double kTail = 0.025;

// The delta method's interval is too narrow on one side when the denominator is uncertain, so it is
// widened to Fieller's: the ratios r for which the mean of x - r * y could be 0.
void allow_for_denominator(const Metric& metric, const Measures& measures, const Tally& tally,
                           Estimate& estimate) {
  const Variable& variable = measures.variables[metric.variable];
  const Sums& x = tally.sums[metric.variable];
  const Sums& y = tally.sums[variable.per.value_or(0)];
  const std::uint64_t games = tally.games_of(metric);
  const auto n = static_cast<double>(games);
  const double t = student_above(kTail, std::max(1.0, n - 1));
  const auto term = [&](Int128 a, Int128 b, Int128 products) {
    return t * t * n * covariance(a, b, products, games) /
           std::pow(static_cast<double>(y.values), 2);
  };
  const double xx = term(x.values, x.values, x.squares);
  const double xy = term(x.values, y.values, x.products);
  const double yy = term(y.values, y.values, y.squares);
  if (yy >= 1) {
    estimate.caution = Caution::small_denominator;
    return;
  }
  const double r = static_cast<double>(x.values) / static_cast<double>(y.values);
  const double lean = (r * yy) - xy;
  const double spread = std::max(0.0, xx - (2 * r * xy) + (r * r * yy));
  const double half = std::sqrt((lean * lean) + ((1 - yy) * spread));
  const double scale = metric.scale * variable.unit / (1 - yy);
  estimate.low = std::min(estimate.low, estimate.value + (scale * (lean - half)));
  estimate.high = std::max(estimate.high, estimate.value + (scale * (lean + half)));
}

void allow_for_rounding(double most, Estimate& estimate) {
  constexpr double kShareOfAnError = 0.2;
  if (most <= kShareOfAnError * estimate.standard_error) return;
  estimate.low -= most;
  estimate.high += most;
  estimate.caution = Caution::rounded;
  estimate.resolution = most;
}

}  // namespace

Bounds bounds_of(const Metric& metric, const Measures& measures) {
  const Variable& variable = measures.variables[metric.variable];
  auto least = static_cast<double>(variable.least);
  auto most = static_cast<double>(variable.most);
  if (metric.kind == MetricKind::deviation) return {0, std::sqrt(most)};
  if (metric.kind == MetricKind::correlation) return {-1, 1};
  if (metric.kind == MetricKind::sd) return {0, metric.scale * variable.unit * (most - least)};
  if (metric.kind == MetricKind::ratio && variable.per) {
    const auto parts =
        static_cast<double>(metric.open_ended ? 1 : measures.variables[*variable.per].most);
    least = std::min(0.0, least) / parts;
    most /= parts;
  }
  const double scale = metric.scale * variable.unit;
  const auto [low, high] =
      std::minmax({metric.offset + (scale * least), metric.offset + (scale * most)});
  return {low, high};
}

Bounds reach_of(const Metric& metric, const Measures& measures, double value) {
  const Bounds bounds = bounds_of(metric, measures);
  if (!measures.variables[metric.variable].unbounded) return bounds;
  const double reach = std::max(1.0, std::abs(value));
  return {std::max(bounds.least, value - reach), std::min(bounds.most, value + reach)};
}

double unseen_share(const Metric& metric, const Measures& measures, const Tally& tally,
                    double tail) {
  double weight = 1;  // the most that one game can weigh, an average game weighing 1
  if (const auto per = measures.variables[metric.variable].per;
      per && metric.kind == MetricKind::ratio) {
    const Extremes& seen = tally.sums[*per].extremes;
    const std::int64_t most = metric.is_question && seen.is_known()
                                  ? std::max(seen.most, -seen.least)
                                  : measures.variables[*per].most;
    weight = static_cast<double>(most) * static_cast<double>(tally.games_of(metric)) /
             std::abs(static_cast<double>(tally.sums[*per].values));
  }
  const double share =
      std::min(1.0, weight * chance_giving_at_least(1, tally.games_of(metric), 1 - tail));
  return metric.kind == MetricKind::deviation ? std::sqrt(share) : share;
}

// The interval is Clopper and Pearson's, which is right at zero hits.
Estimate estimate_chance(std::uint64_t hits, std::uint64_t games) {
  const double share = static_cast<double>(hits) / static_cast<double>(games);
  return {.value = share,
          .standard_error = std::sqrt(share * (1 - share) / static_cast<double>(games)),
          .low = chance_giving_at_least(hits, games, kTail),
          .high = hits == games ? 1 : chance_giving_at_least(hits + 1, games, 1 - kTail)};
}

namespace {

std::optional<Estimate> by_delta_method(const Metric& metric, const Measures& measures,
                                        const Tally& tally, std::optional<double> variance) {
  const auto linear = linearised(metric, measures, tally);
  if (!linear) return std::nullopt;

  const auto games = static_cast<double>(tally.games_of(metric));
  const double value = linear->value;
  const HeavyTail tail = heavy_tail(metric, measures, tally, variance);
  const double error =
      tail.widened(standard_error(*linear, metric, measures, tally), tally.games_of(metric));
  const double unseen = tail.caution == Caution::few_games || error == 0
                            ? unseen_share(metric, measures, tally, kTail)
                            : 0;
  if (error > 0) {
    const auto [least, most] = bounds_of(metric, measures);
    const double half = student_above(kTail, std::max(1.0, games - 1)) * error;
    return Estimate{value, error, std::max(least, value - half - (unseen * tail.below)),
                    std::min(most, value + half + (unseen * tail.above)), tail.caution};
  }
  const auto [least, most] = reach_of(metric, measures, value);
  return Estimate{value, 0, std::lerp(value, least, unseen), std::lerp(value, most, unseen),
                  tail.caution};
}

}  // namespace

double rounding_of(const Metric& metric, const Measures& measures, const Tally& tally,
                   double value) {
  const auto in_units = [&](int v) { return measures.variables[v].is_rounded ? 0.5 : 0; };
  const Variable& variable = measures.variables[metric.variable];
  const double step = metric.scale * variable.unit;
  const int partner = variable.per.value_or(metric.variable);
  const std::uint64_t games = tally.games_of(metric);
  if (metric.kind == MetricKind::ratio) {
    const double below =
        std::abs(static_cast<double>(tally.sums[partner].values)) / static_cast<double>(games);
    const double most = (step * in_units(metric.variable)) + (std::abs(value) * in_units(partner));
    return most / (metric.open_ended ? below : 1);
  }
  if (metric.kind != MetricKind::correlation) return step * in_units(metric.variable);
  const auto relative = [&](int v) {
    const Sums& sums = tally.sums[v];
    return in_units(v) /
           std::max(0.5, std::sqrt(covariance(sums.values, sums.values, sums.squares, games)));
  };
  return relative(metric.variable) + relative(partner);
}

std::optional<Estimate> estimate(const Metric& metric, const Measures& measures, const Tally& tally,
                                 std::optional<double> variance) {
  if (metric.kind == MetricKind::solved) return std::nullopt;
  if (metric.kind == MetricKind::percentile)
    return estimate_percentile(metric, measures, tally, 2 * kTail);
  if (metric.kind == MetricKind::chance) {
    const std::uint64_t games = tally.games_of(metric);
    return games > 0 ? std::optional(estimate_chance(tally.hits(metric), games)) : std::nullopt;
  }
  auto found = metric.is_statistic() ? estimate_by_jackknife(metric, measures, tally, variance)
                                     : by_delta_method(metric, measures, tally, variance);
  if (!found || !metric.is_question) return found;
  allow_for_rounding(rounding_of(metric, measures, tally, found->value), *found);
  if (metric.kind == MetricKind::ratio && metric.open_ended)
    allow_for_denominator(metric, measures, tally, *found);
  return found;
}

}  // namespace alea::validate
