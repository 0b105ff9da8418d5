#include "validate/tests.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "validate/distributions.hpp"

namespace alea::validate {
namespace {

// The usual floor of 5 is for tests at 5%; these are read at one in a million.
constexpr double kFewestExpected = 50;

// Relative; what floating point may leave in an exact value.
constexpr double kExactRounding = 1e-12;

// A solver's variance below this share of the squared mean may be lost in rounding.
constexpr double kVarianceRounding = 1e-14;

// One cell's part in the likelihood-ratio statistic, whose far tail is closer to chi-squared than
// Pearson's is.
double deviance(double seen, double expected) {
  const double excess = seen - expected;
  return 2 * ((seen > 0 ? seen * std::log1p(excess / expected) : 0) - excess);
}

// Williams' correction divides G by 1 + excess / (6 n freedom), which brings its mean to that of
// chi-squared. `excess` is this sum for a test of fit, and for a table the product of its margins'.
double williams_sum(std::span<const double> expected, double games) {
  double sum = -1;
  for (const double count : expected) sum += count > 0 ? games / count : 0;
  return sum;
}

double g_test(double statistic, std::size_t degrees, double excess, double games) {
  const auto freedom = static_cast<double>(degrees);
  return chi_squared_tail(statistic / (1 + (excess / (6 * games * freedom))), freedom);
}

// The pool of each cell, when neighbouring cells are joined until each pool has this size.
std::vector<std::size_t> pools_of(std::span<const double> sizes, double least) {
  std::vector<std::size_t> pools;
  std::size_t pool = 0;
  double gathered = 0;
  for (const double size : sizes) {
    pools.push_back(pool);
    gathered += size;
    if (gathered >= least) {
      ++pool;
      gathered = 0;
    }
  }
  if (pool > 0) std::ranges::replace(pools, pool, pool - 1);  // what was left over at the end
  return pools;
}

double slack(const ExactValue& exact, double resolution) {
  return resolution + ((kExactRounding + exact.tolerance) * std::abs(exact.value));
}

// The smallest rise that would be caught, if any would.
std::optional<double> detectable_rise(std::uint64_t games, double chance, double tail) {
  const Binomial exact{games, chance};
  if (exact.at_least(games) > tail) return std::nullopt;
  std::uint64_t passes = 0;
  std::uint64_t fails = games;
  while (fails - passes > 1) {
    const std::uint64_t middle = std::midpoint(passes, fails);
    (exact.at_least(middle) > tail ? passes : fails) = middle;
  }
  return chance_giving_at_least(fails, games, kPower) - chance;
}

}  // namespace

double test_chance(std::uint64_t hits, std::uint64_t games, double chance) {
  const Binomial exact{games, chance};
  return std::min(1.0, 2 * std::min(exact.at_least(hits), exact.at_most(hits)));
}

bool is_certain(const Estimate& estimate, std::uint64_t games, const ExactValue& exact) {
  const double seen =
      estimate.standard_error * estimate.standard_error * static_cast<double>(games);
  return exact.variance == 0 && (seen == 0 || seen > kVarianceRounding * exact.value * exact.value);
}

// With a skewed variable, the sample's variance is too small when the rare values are missed and
// the exact one is too small when they come up. The larger of the two is safe either way.
double test_mean(const Estimate& estimate, std::uint64_t games, const ExactValue& exact,
                 double resolution) {
  const double gap = std::abs(estimate.value - exact.value) - slack(exact, resolution);
  if (gap <= 0) return 1;
  if (is_certain(estimate, games, exact)) return 0;
  if (games < 2) return 1;
  const auto n = static_cast<double>(games);
  const double error = std::max(estimate.standard_error, std::sqrt(exact.variance.value_or(0) / n));
  return 2 * student_tail(gap / error, n - 1);
}

std::optional<double> test_fit(std::span<const std::uint64_t> counts,
                               std::span<const double> chances) {
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0 && chances[i] == 0) return 0;
  }
  const auto games = static_cast<double>(std::reduce(counts.begin(), counts.end()));
  const std::vector<std::size_t> pools = pools_of(chances, kFewestExpected / games);
  const std::size_t cells = pools.back() + 1;
  if (cells < 3) return std::nullopt;
  std::vector<double> seen(cells);
  std::vector<double> expected(cells);
  for (std::size_t i = 0; i < counts.size(); ++i) {
    seen[pools[i]] += static_cast<double>(counts[i]);
    expected[pools[i]] += games * chances[i];
  }
  double statistic = 0;
  for (std::size_t cell = 0; cell < cells; ++cell)
    statistic += deviance(seen[cell], expected[cell]);
  return g_test(statistic, cells - 1, williams_sum(expected, games), games);
}

double test_neighbours(const Tally& tally) {
  std::array<double, kClasses> sizes{};
  for (std::size_t i = 0; i < kClasses; ++i) {
    for (const std::uint64_t pairs : tally.neighbours[i]) sizes[i] += static_cast<double>(pairs);
  }
  const double pairs = std::reduce(sizes.begin(), sizes.end());
  if (pairs == 0) return 1;
  const std::vector<std::size_t> pools = pools_of(sizes, std::sqrt(kFewestExpected * pairs));
  const std::size_t count = pools.back() + 1;
  if (count < 2) return 1;

  std::vector<double> seen(count * count);
  std::vector<double> earlier(count);
  std::vector<double> later(count);
  for (std::size_t i = 0; i < kClasses; ++i) {
    for (std::size_t j = 0; j < kClasses; ++j) {
      const auto times = static_cast<double>(tally.neighbours[i][j]);
      seen[(pools[i] * count) + pools[j]] += times;
      earlier[pools[i]] += times;
      later[pools[j]] += times;
    }
  }
  double statistic = 0;
  for (std::size_t cell = 0; cell < seen.size(); ++cell) {
    statistic += deviance(seen[cell], earlier[cell / count] * later[cell % count] / pairs);
  }
  return g_test(statistic, (count - 1) * (count - 1),
                williams_sum(earlier, pairs) * williams_sum(later, pairs), pairs);
}

std::optional<double> detectable_in_chance(std::uint64_t games, double chance, double level) {
  return std::max(detectable_rise(games, chance, level / 2),
                  detectable_rise(games, 1 - chance, level / 2));
}

std::optional<double> detectable_in_mean(std::uint64_t games, const ExactValue& exact,
                                         double resolution, double level) {
  if (games < 2 || exact.variance.value_or(0) == 0) return std::nullopt;
  const auto n = static_cast<double>(games);
  const double errors = student_above(level / 2, n - 1) + student_above(1 - kPower, n - 1);
  return slack(exact, resolution) + (errors * std::sqrt(exact.variance.value_or(0) / n));
}

}  // namespace alea::validate
