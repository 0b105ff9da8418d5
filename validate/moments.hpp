// A metric's value in a tally, and its variance by the delta method.
#pragma once

#include <array>
#include <optional>

#include "core/tally.hpp"

namespace alea::validate {

// The sample covariance of x and y, from their sums and the sum of their products.
double covariance(Int128 x, Int128 y, Int128 products, std::uint64_t games);

// To first order (the delta method), a metric is the mean over the games of
// weights[0] * its variable + weights[1] * that variable's partner, and a constant.
struct Linear {
  double value;
  std::array<Int128, 2> sums;
  std::array<double, 2> weights;
};

// For a chance, the variable must itself be 0 or 1. Nothing for a ratio whose denominator was
// always zero, or for the deviation of one game.
std::optional<Linear> linearised(const Metric& metric, const Measures& measures,
                                 const Tally& tally);

// The sums over the games of [i][j]: one metric's variable i times another's variable j.
using Products = std::array<std::array<Int128, 2>, 2>;
Products own_products(const Metric& metric, const Measures& measures, const Tally& tally);

// A sample covariance. What rounding leaves of terms that cancel is dropped, so that something
// which never varied has no variance at all.
class Covariance {
 public:
  void add(const Linear& a, const Linear& b, const Products& products, std::uint64_t games,
           double times = 1);
  double value() const;

 private:
  double sum_ = 0;
  double size_ = 0;
};

double standard_error(const Linear& linear, const Metric& metric, const Measures& measures,
                      const Tally& tally);

}  // namespace alea::validate
