// An entrant's exact values, pooled from the solutions of the lineups that it plays in.
#pragma once

#include <optional>
#include <vector>

#include "core/tally.hpp"
#include "engine/compare/entrants.hpp"

namespace alea {

// `own` has the measures of any one lineup.
std::optional<ExactValue> exact_over(const Entrant& entrant, const Metric& metric,
                                     const std::vector<Solution>& by_lineup, const Measures& own);

// The variance that the metric's interval should allow for, if the solutions give one.
std::optional<double> variance_over(const Entrant& entrant, const Metric& metric,
                                    const std::vector<Solution>& by_lineup,
                                    const Measures& measures, const Tally& tally);

}  // namespace alea
