// What an exact solver found.
#pragma once

#include <cmath>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/explanation.hpp"

namespace alea {

// The means of two quantities, and their variances and covariance.
struct Moments {
  double x = 0, y = 0, xx = 0, yy = 0, xy = 0;
};

struct ExactValue {
  double value = 0;
  std::string fraction;  // in lowest terms; empty when the value is known in floating point only
  double tolerance = 0;  // truncation error of an iterative solver, beyond rounding
  // Per-game variance of a mean or a ratio: an estimate from n games has this variance over n.
  std::optional<double> variance;
  double weight = 1;   // of a ratio: the mean of its denominator
  double centre = 0;   // of a deviation: the mean that it is from
  double counted = 1;  // the chance that a game meets its condition; the rest are for such games
  Moments moments;     // of a standard deviation or a correlation
};

// One value of a variable.
struct ValueChance {
  std::int64_t value = 0;
  double chance = 0;
  std::string fraction;
};
// In ascending order.
using ValueChances = std::vector<ValueChance>;

// The least value that this share of the games do not exceed.
inline std::int64_t percentile_of(const ValueChances& values, double share) {
  constexpr double kRounding = 1e-12;  // relative
  // Summing from the nearer end keeps the digits of a small tail.
  double passed = 0;
  if (share <= 0.5) {
    for (const ValueChance& each : values) {
      passed += each.chance;
      if (passed >= share * (1 - kRounding)) return each.value;
    }
  }
  const double tail = std::round((1 - share) * 1e15) / 1e15;
  for (std::size_t i = values.size(); i-- > 0;) {
    passed += values[i].chance;
    if (passed > tail * (1 + kRounding)) return values[i].value;
  }
  return values.front().value;
}

// Keyed by name, so that one scenario's games can be tested against another's solution.
struct Solution {
  // The per-game variance of a metric of this scenario, if it is known.
  std::optional<double> variance_of(const std::string& id) const {
    const auto found = metrics.find(id);
    return found != metrics.end() && !is_of_another_scenario ? found->second.variance
                                                             : std::nullopt;
  }

  std::map<std::string, ExactValue> metrics;
  std::map<std::string, std::vector<double>> histograms;  // by variable
  std::map<std::string, ValueChances> values;  // by variable, for those whose values are counted
  std::map<std::string, ValueChances> at_least, at_most;  // the same, if the measures list them
  std::vector<std::string> notes;
  Explanation sections;  // findings that are no metrics, such as a list of equilibria
  std::string left_out;  // the part that exceeded the Effort, if the rest was solved
  bool is_of_another_scenario = false;
};

// How much of a solution is wanted. Means and chances always are.
struct Effort {
  bool variances = false;
  bool fractions = false;
  bool solved_metrics = false;
  // A solver refuses a scenario that needs more steps than this, a step being one edge of a graph
  // followed once. The limit is on size and not on time, so the answer is the same everywhere.
  double most_steps = 1e10;
};

}  // namespace alea
