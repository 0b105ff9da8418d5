// The difference between two metrics that were measured on the same dice.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "alea/validate/tails.hpp"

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
  // How many times more games the same interval would need on separate dice; none if infinitely.
  std::optional<double> unpaired_factor;
};

// Each interval misses with the chance `alpha`. Nothing if either metric has no estimate.
std::optional<Difference> difference(const Pairing& pairing, const Measures& measures,
                                     const Tally& tally, double alpha,
                                     const std::array<HeavyTail, 2>& tails = {});

// About how many games in all would show a gap of this size nine times in ten.
double games_to_show(double gap, const Estimate& seen, std::uint64_t games, double alpha);

}  // namespace alea::validate
