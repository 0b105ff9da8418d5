// What an exact solver found.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/explanation.hpp"

namespace alea {

struct ExactValue {
  double value = 0;
  std::string fraction;  // in lowest terms; empty when the value is known in floating point only
  double tolerance = 0;  // truncation error of an iterative solver, beyond rounding
  // Per-game variance of a mean or a ratio: an estimate from n games has this variance over n.
  std::optional<double> variance;
  double weight = 1;  // of a ratio: the mean of its denominator
  double centre = 0;  // of a deviation: the mean that it is from
};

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
