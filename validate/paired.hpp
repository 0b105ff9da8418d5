// The difference between two metrics that were measured on the same dice.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "validate/tails.hpp"

namespace alea::validate {

struct Pairing {
  Metric a, b;
  // The variables that hold the sums of products of a's variable with b's. For ratios there are
  // four, in the order of Products.
  std::vector<int> products;
};

struct Difference {
  Estimate estimate;  // of a - b
  Estimate middle;    // of (a + b) / 2
  // 1.3 means that independent dice would need 1.3 times as many games; nothing if it is infinite.
  std::optional<double> unpaired_factor;
};

// Each interval misses with the chance `alpha`. Nothing if either metric has no estimate.
std::optional<Difference> difference(const Pairing& pairing, const Measures& measures,
                                     const Tally& tally, double alpha,
                                     const std::array<HeavyTail, 2>& tails = {});

// About how many games in all would show a gap of this size nine times in ten.
double games_to_show(double gap, const Estimate& seen, std::uint64_t games, double alpha);

}  // namespace alea::validate
