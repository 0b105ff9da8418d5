// What an exact solver found.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace alea {

struct ExactValue {
  double value = 0;
  std::string fraction;  // in lowest terms; empty when the value is known in floating point only
  double tolerance = 0;  // what an iteration that stopped may have left out, beyond rounding
  // Of one game's part in a mean or a ratio: n games estimate it with this variance over n.
  std::optional<double> variance;
  double weight = 1;  // of a ratio: the mean of its denominator
  double centre = 0;  // of a deviation: the mean that it is from
};

// Keyed by name, so that one study's games can be tested against another study's solution.
struct Solution {
  // Of one game's part in a metric of this study, if it is known.
  std::optional<double> variance_of(const std::string& id) const {
    const auto found = metrics.find(id);
    return found != metrics.end() && !is_of_another_study ? found->second.variance : std::nullopt;
  }

  std::map<std::string, ExactValue> metrics;
  std::map<std::string, std::vector<double>> histograms;  // by variable
  std::vector<std::string> notes;
  std::string left_out;  // what was beyond the effort, when the rest was not
  bool is_of_another_study = false;
};

// How much of a solution is wanted. Means and chances always are.
struct Effort {
  bool variances = false;
  bool fractions = false;
  bool solved_metrics = false;
  // A solver refuses a study that needs more steps than this, a step being one edge of a graph
  // followed once. The limit is on size and not on time, so the answer is the same everywhere.
  double most_steps = 1e10;
};

}  // namespace alea
