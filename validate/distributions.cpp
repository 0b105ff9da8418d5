#include "validate/distributions.hpp"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace alea::validate {
namespace {

namespace math = boost::math;

// The exact tail takes time that grows with the variance. Past this, the normal tail with a
// continuity correction is within 1% of it out to a chance of 1e-9.
constexpr double kNormalVariance = 1e8;

// Past this many hits and misses, the exact bound and Wilson's differ by under 1% of the interval.
constexpr double kNormalHits = 1e4;

double normal_tail(double z) { return std::erfc(z / std::numbers::sqrt2) / 2; }

}  // namespace

double normal_above(double chance) { return quantile(complement(math::normal(), chance)); }

double student_above(double chance, double freedom) {
  return quantile(complement(math::students_t(freedom), chance));
}

double student_tail(double t, double freedom) {
  return std::isinf(t) ? 0 : cdf(complement(math::students_t(freedom), t));
}

double chi_squared_tail(double statistic, double freedom) {
  return cdf(complement(math::chi_squared(freedom), std::max(0.0, statistic)));
}

double Binomial::at_least(std::uint64_t hits) const {
  if (hits == 0) return 1;
  if (hits > trials) return 0;
  const auto k = static_cast<double>(hits);
  const auto n = static_cast<double>(trials);
  const double variance = n * chance * (1 - chance);
  if (variance > kNormalVariance)
    return normal_tail((k - 0.5 - (n * chance)) / std::sqrt(variance));
  return math::ibeta(k, n - k + 1, chance);
}

double Binomial::at_most(std::uint64_t hits) const {
  if (hits >= trials) return 1;
  const auto k = static_cast<double>(hits);
  const auto n = static_cast<double>(trials);
  const double variance = n * chance * (1 - chance);
  if (variance > kNormalVariance)
    return normal_tail(((n * chance) - k - 0.5) / std::sqrt(variance));
  return math::ibetac(k + 1, n - k, chance);
}

double chance_giving_at_least(std::uint64_t hits, std::uint64_t trials, double tail) {
  if (hits == 0) return 0;
  const auto k = static_cast<double>(hits);
  const auto n = static_cast<double>(trials);
  if (hits == trials) return std::pow(tail, 1 / n);  // most cells of a long distribution are empty
  if (std::min(k, n - k) < kNormalHits) return math::ibeta_inv(k, n - k + 1, tail);
  // Wilson's bound, with a continuity correction.
  const double z = normal_above(tail);
  const double shifted = k - 0.5;
  const double spread = z * std::sqrt((shifted * (n - shifted) / n) + (z * z / 4));
  return (shifted + (z * z / 2) - spread) / (n + (z * z));
}

}  // namespace alea::validate
