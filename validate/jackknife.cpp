#include "validate/jackknife.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "validate/distributions.hpp"
#include "validate/moments.hpp"

namespace alea::validate {
namespace {

// With fewer degrees of freedom, a few groups carry most of the variance.
constexpr double kFewestDegrees = 20;

struct PairSums {
  GroupSums x, y;
};

PairSums group_of(const Metric& metric, const Measures& measures, const Tally& tally,
                  std::size_t group) {
  PairSums sums;
  for (const int v : metric.variables()) {
    sums.x += tally.sums[v].groups[group];
    if (metric.kind == MetricKind::correlation)
      sums.y += tally.sums[measures.variables[v].per.value_or(0)].groups[group];
  }
  return sums;
}

GroupSums less(const GroupSums& all, const GroupSums& part) {
  return {all.games - part.games, all.values - part.values, all.squares - part.squares,
          all.products - part.products};
}

// NaN where it has no value.
double value_from(const Metric& metric, const Measures& measures, const PairSums& sums) {
  const auto& [x, y] = sums;
  const auto games = static_cast<std::uint64_t>(x.games);
  if (games < 2) return NAN;
  const double xx = covariance(x.values, x.values, x.squares, games);
  if (metric.kind == MetricKind::sd)
    return metric.scale * measures.variables[metric.variable].unit * std::sqrt(xx);
  const double both = std::sqrt(xx * covariance(y.values, y.values, y.squares, games));
  return both > 0 ? std::clamp(covariance(x.values, y.values, x.products, games) / both, -1.0, 1.0)
                  : NAN;
}

struct Replicates {
  double value = 0;
  std::uint64_t games = 0;
  std::array<double, kGroups> moves{};  // of the value, when each group is left out
  std::array<bool, kGroups> has_games{};
};

Replicates replicates_of(const Metric& metric, const Measures& measures, const Tally& tally) {
  std::vector<PairSums> groups;
  PairSums all;
  for (std::size_t group = 0; group < kGroups; ++group) {
    const PairSums& own = groups.emplace_back(group_of(metric, measures, tally, group));
    all.x += own.x;
    all.y += own.y;
  }
  Replicates found{value_from(metric, measures, all), static_cast<std::uint64_t>(all.x.games)};
  for (std::size_t group = 0; group < kGroups; ++group) {
    const PairSums rest = {less(all.x, groups[group].x), less(all.y, groups[group].y)};
    const double value = value_from(metric, measures, rest);
    // Where one group holds all the variation, the rest show none.
    found.moves[group] = (std::isnan(value) ? 0 : value) - found.value;
    found.has_games[group] = groups[group].x.games > 0;
  }
  return found;
}

Replicates combined(Replicates a, const Replicates& b, double sign, double scale) {
  a.value = scale * (a.value + (sign * b.value));
  for (std::size_t group = 0; group < kGroups; ++group) {
    a.moves[group] = scale * (a.moves[group] + (sign * b.moves[group]));
    a.has_games[group] = a.has_games[group] || b.has_games[group];
  }
  return a;
}

struct Spread {
  double half_width(double alpha) const { return student_above(alpha / 2, degrees) * error; }
  Caution caution() const { return degrees < kFewestDegrees ? Caution::few_games : Caution::none; }

  double error = 0;
  double degrees = 1;
};

// The degrees of freedom are Satterthwaite's, from how much the groups' shares of the variance
// vary.
Spread spread_of(const Replicates& found) {
  constexpr double kRounding = 1e-13;
  const auto groups = static_cast<double>(std::ranges::count(found.has_games, true));
  const double mean = std::reduce(found.moves.begin(), found.moves.end()) / groups;
  double squares = 0;
  double fourths = 0;
  for (std::size_t group = 0; group < kGroups; ++group) {
    const double square = found.has_games[group] ? std::pow(found.moves[group] - mean, 2) : 0;
    squares += square;
    fourths += square * square;
  }
  if (std::sqrt(squares) <= kRounding * std::abs(found.value))
    return {0, std::max(1.0, groups - 1)};
  const double unevenness = std::max(0.0, (fourths / (squares * squares)) - (1 / groups));
  return {std::sqrt(squares * (groups - 1) / groups),
          std::max(1.0, std::min(2 / unevenness, groups - 1))};
}

// How far rare games that were not seen could move a value that no group moves.
double unseen_reach(const Metric& metric, const Measures& measures, const Replicates& found,
                    double alpha) {
  const double share = chance_giving_at_least(1, found.games, 1 - (alpha / 2));
  if (metric.kind == MetricKind::correlation) return 2 * share;
  const bool is_bounded = !measures.variables[metric.variable].unbounded;
  return std::sqrt(share) *
         (is_bounded ? bounds_of(metric, measures).most : std::max(1.0, found.value));
}

}  // namespace

// The interval is symmetric in the logarithm of a deviation, and in Fisher's z of a correlation.
std::optional<Estimate> estimate_by_jackknife(const Metric& metric, const Measures& measures,
                                              const Tally& tally, std::optional<double> variance) {
  constexpr double kAlpha = 0.05;
  constexpr double kUsualShareOfError = 0.75;
  const Replicates found = replicates_of(metric, measures, tally);
  const double value = found.value;
  if (std::isnan(value)) return std::nullopt;
  Spread spread = spread_of(found);
  Caution caution = spread.caution();
  const double exact_error = std::sqrt(variance.value_or(0) / static_cast<double>(found.games));
  if (spread.error < kUsualShareOfError * exact_error) {
    spread.error = exact_error;
    caution = Caution::rare_games;
  }
  const auto [least, most] = bounds_of(metric, measures);
  const bool is_at_a_bound = value <= least || value >= most;
  const double half = spread.half_width(kAlpha);
  if (spread.error == 0 || is_at_a_bound) {
    const double reach = std::max(half, unseen_reach(metric, measures, found, kAlpha));
    if (value == 0 && caution != Caution::rare_games) caution = Caution::never_varied;
    return Estimate{value, spread.error, std::max(least, value - reach),
                    std::min(most, value + reach), caution};
  }
  if (metric.kind == MetricKind::sd) {
    const double factor = std::exp(half / value);
    return Estimate{value, spread.error, value / factor, std::min(most, value * factor), caution};
  }
  const double step = half / (1 - (value * value));
  return Estimate{value, spread.error, std::tanh(std::atanh(value) - step),
                  std::tanh(std::atanh(value) + step), caution};
}

std::optional<Difference> difference_by_jackknife(const Pairing& pairing, const Measures& measures,
                                                  const Tally& tally, double alpha) {
  const Replicates a = replicates_of(pairing.a, measures, tally);
  const Replicates b = replicates_of(pairing.b, measures, tally);
  if (std::isnan(a.value) || std::isnan(b.value)) return std::nullopt;
  const auto estimate_of = [&](double sign, double scale) {
    const Replicates both = combined(a, b, sign, scale);
    const Spread spread = spread_of(both);
    const double half =
        spread.error > 0 ? spread.half_width(alpha) : unseen_reach(pairing.a, measures, a, alpha);
    return Estimate{both.value, spread.error, both.value - half, both.value + half,
                    spread.caution()};
  };
  Difference found{.estimate = estimate_of(-1, 1), .middle = estimate_of(1, 0.5)};
  if (const double error = found.estimate.standard_error; error > 0)
    found.unpaired_factor = std::pow(std::hypot(spread_of(a).error, spread_of(b).error) / error, 2);
  return found;
}

}  // namespace alea::validate
