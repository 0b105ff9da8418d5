#include "validate/tails.hpp"

#include <algorithm>

#include "validate/moments.hpp"

namespace alea::validate {
namespace {

// An outlier counts if this many games like it, or fewer, would make up the whole variance.
constexpr double kFewGames = 10;
// In a small sample every game passes that test, so it must also be this many deviations out.
constexpr double kFarOut = 4;

// A solver's variance below this share of the squared mean may be rounding error.
constexpr double kRoundingOfVariance = 1e-13;

// A sample's variance above this share of the true one costs little coverage. In a small sample the
// share is lower: four standard errors of the logarithm of a normal sample's variance.
double usual_share_of_variance(double games) {
  constexpr double kHarmless = 0.8;
  return games < 2 ? kHarmless : std::min(kHarmless, std::exp(-4 * std::sqrt(2 / (games - 1))));
}

// These two give distances from the mean, in the variable's own units.
HeavyTail beyond_extremes(const Sums& sums, double games, double variance) {
  const double mean = static_cast<double>(sums.values) / games;
  const double least_square = variance * std::max(games / kFewGames, kFarOut * kFarOut);
  const auto if_far = [&](double distance) {
    return distance * distance > least_square ? distance : 0;
  };
  return {.below = if_far(mean - static_cast<double>(sums.extremes.least)),
          .above = if_far(static_cast<double>(sums.extremes.most) - mean)};
}

// Over distances from a bound, sum^2 / squares is the effective number of games that are away from
// it (Cauchy-Schwarz). If those are few, unseen ones may lie anywhere up to the other bound.
HeavyTail within_bounds(const Variable& variable, const Sums& sums, double games, double variance) {
  const double mean = static_cast<double>(sums.values) / games;
  const double down = mean - static_cast<double>(variable.least);
  const double up = static_cast<double>(variable.most) - mean;
  const auto few_differ = [&](double distance) {
    const double share = distance * distance / (variance + (distance * distance));
    return share * games < kFewGames && share * kFarOut * kFarOut < 1;
  };
  return {.below = few_differ(up) ? down : 0, .above = few_differ(down) ? up : 0};
}

}  // namespace

HeavyTail heavy_tail(const Metric& metric, const Measures& measures, const Tally& tally,
                     std::optional<double> variance) {
  if (metric.kind != MetricKind::mean && metric.kind != MetricKind::ratio) return {};
  const auto linear = linearised(metric, measures, tally);
  if (!linear) return {};
  const auto games = static_cast<double>(tally.games_of(metric));
  const double seen = games * std::pow(standard_error(*linear, metric, measures, tally), 2);
  if (variance) {
    const bool is_short = seen < usual_share_of_variance(games) * *variance &&
                          *variance > kRoundingOfVariance * linear->value * linear->value;
    return is_short ? HeavyTail{Caution::rare_games, *variance - seen} : HeavyTail();
  }

  const Variable& variable = measures.variables[metric.variable];
  const Sums& sums = tally.sums[metric.variable];
  if (seen == 0) return {variable.unbounded ? Caution::never_varied : Caution::none};
  if (metric.kind == MetricKind::ratio || (variable.unbounded && !sums.extremes.is_known()))
    return {};
  const double scale = metric.scale * variable.unit;
  HeavyTail tail = variable.unbounded
                       ? beyond_extremes(sums, games, seen / (scale * scale))
                       : within_bounds(variable, sums, games, seen / (scale * scale));
  if (scale < 0) std::swap(tail.below, tail.above);
  tail.below *= std::abs(scale);
  tail.above *= std::abs(scale);
  if (tail.below + tail.above > 0) tail.caution = Caution::few_games;
  return tail;
}

}  // namespace alea::validate
