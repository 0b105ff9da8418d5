// The mean of a sum is the sum of the means, however many values its terms have together.
#pragma once

#include <optional>

#include "engine/questions/outcomes.hpp"

namespace alea {

// Whether the metric is a mean, or a ratio of means, of sums of the game's own metrics.
bool is_linear(const Metric& metric, const Measures& measures);

// Its value from the game's own solution, or under a condition from the finder's means, if those
// are known.
std::optional<ExactValue> by_linearity(const Metric& metric, const Measures& measures,
                                       const Solution& own, OutcomeFinder& finder);

}  // namespace alea
