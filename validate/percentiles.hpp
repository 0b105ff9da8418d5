// Percentiles, with intervals from order statistics.
#pragma once

#include <optional>

#include "validate/agreement.hpp"
#include "validate/paired.hpp"

namespace alea::validate {

// The interval misses with a chance of at most `alpha`. Nothing if no game was counted.
std::optional<Estimate> estimate_percentile(const Metric& metric, const Measures& measures,
                                            const Tally& tally, double alpha);

// The bin of the least value that this share of the games do not exceed.
ValueCounts::Bin percentile_bin(std::span<const ValueCounts::Bin> bins, double share);

// It makes no use of the pairing, and so is wider than it need be.
std::optional<Difference> percentile_difference(const Pairing& pairing, const Measures& measures,
                                                const Tally& tally, double alpha);

// Whether as many games lie below and above the exact percentile as should.
Test percentile_test(const Metric& metric, const Measures& measures, const Tally& tally,
                     const ValueChances& exact);

// Whether the counts of the values fit their chances.
std::optional<Test> values_test(const std::string& name, const ValueCounts& counts,
                                const ValueChances& exact);

}  // namespace alea::validate
