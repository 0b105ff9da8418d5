// Intervals for standard deviations and correlations. The jackknife finds each again with one group
// of games left out, which assumes nothing about the distribution.
#pragma once

#include <optional>

#include "validate/paired.hpp"

namespace alea::validate {

// Nothing for fewer than two games, or for the correlation of something that never varied.
std::optional<Estimate> estimate_by_jackknife(const Metric& metric, const Measures& measures,
                                              const Tally& tally, std::optional<double> variance);

std::optional<Difference> difference_by_jackknife(const Pairing& pairing, const Measures& measures,
                                                  const Tally& tally, double alpha);

}  // namespace alea::validate
