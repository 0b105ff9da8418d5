#include "validate/estimate.hpp"

#include <algorithm>
#include <cmath>

#include "validate/distributions.hpp"
#include "validate/moments.hpp"
#include "validate/tails.hpp"

namespace alea::validate {
namespace {

constexpr double kTail = 0.025;

}  // namespace

Bounds bounds_of(const Metric& metric, const Measures& measures) {
  const Variable& variable = measures.variables[metric.variable];
  auto least = static_cast<double>(variable.least);
  auto most = static_cast<double>(variable.most);
  if (metric.kind == MetricKind::deviation) return {0, std::sqrt(most)};
  if (metric.kind == MetricKind::ratio && variable.per) {
    least = 0;
    if (!metric.open_ended) most /= static_cast<double>(measures.variables[*variable.per].most);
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
    weight = static_cast<double>(measures.variables[*per].most) * static_cast<double>(tally.games) /
             static_cast<double>(tally.sums[*per].values);
  }
  const double share = std::min(1.0, weight * chance_giving_at_least(1, tally.games, 1 - tail));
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

std::optional<Estimate> estimate(const Metric& metric, const Measures& measures, const Tally& tally,
                                 std::optional<double> variance) {
  if (metric.kind == MetricKind::solved) return std::nullopt;
  if (metric.kind == MetricKind::chance) return estimate_chance(tally.hits(metric), tally.games);

  const auto linear = linearised(metric, measures, tally);
  if (!linear) return std::nullopt;

  const auto games = static_cast<double>(tally.games);
  const double value = linear->value;
  const HeavyTail tail = heavy_tail(metric, measures, tally, variance);
  const double error = tail.widened(standard_error(*linear, metric, measures, tally), tally.games);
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

}  // namespace alea::validate
