// Questions about a metric that is a number in each game: thresholds, spread and percentiles.
#pragma once

#include <cmath>

#include "core/measures.hpp"

namespace alea {

// Of one game's value of a derived variable, in its smallest units.
inline constexpr std::int64_t kLargestDerived = 10'000'000'000'000'000;

// Percentiles are exact for a metric with up to this many distinct values.
inline constexpr std::size_t kMostValuesCounted = 20'000;

// Whether a single game has a value of it: a mean does, and so does a mean over some games.
bool is_numeric(const Metric& metric, const Measures& measures);

// The variable that is 0 in the games that have no value of the metric.
std::optional<int> defined_by(const Metric& metric, const Measures& measures);

// A numeric metric's value in one game, from its variable. It is rounded to the decimals that the
// variable holds, so that a share of 0.3 that is kept in binary is equal to 0.3.
class GameValue {
 public:
  GameValue(const Metric& metric, const Variable& variable);

  double operator()(std::int64_t units) const {
    return std::round((offset_ + (step_ * static_cast<double>(units))) * power_) / power_;
  }
  int decimals() const { return decimals_; }
  // Whether the variable is simply the value, counted in its last decimal place.
  bool is_plain() const { return offset_ == 0 && std::abs((step_ * power_) - 1) < 1e-12; }

 private:
  double offset_;
  double step_;
  int decimals_ = 0;
  double power_ = 1;
};

// A derived variable with so many decimals, which may take any value.
Variable derived_variable(std::string name, std::shared_ptr<const Formula> formula, int decimals);

// The same numeric metric as the mean of a plain variable, which is added if need be.
Metric plain_mean(const Metric& metric, Measures& measures);

// The chance that a numeric metric is from `least` to `most`. It adds a variable.
Metric threshold_of(const Metric& metric, const std::string& index, double least, double most,
                    Measures& measures);

// NAME[sd], NAME[median] or NAME[p95] of a numeric metric; nothing for any other index.
std::optional<Metric> statistic_named(const std::string& index);
Metric statistic_of(const Metric& metric, Metric statistic, Measures& measures);

}  // namespace alea
