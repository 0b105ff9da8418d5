// Sequential stopping. A run is checked (a "look") only after fixed numbers of games, each a
// quarter more than the last, so it stops at the same game on any number of threads.
#pragma once

#include <cstdint>

#include "validate/estimate.hpp"

namespace alea::validate {

// The first look after this many games.
std::uint64_t next_look(std::uint64_t games);

// Alpha spending: the share of the error probability that the look at this many games may use. The
// shares of all looks add up to 1. A run that ends between two looks uses the later one's.
double alpha_share(std::uint64_t games);

// False while the metric has been non-zero too seldom to trust its interval, however narrow.
bool has_enough_hits(const Metric& metric, const Measures& measures, const Tally& tally);

// About how many games in all bring the interval down to +-precision.
double games_to_reach(double precision, const Estimate& seen, std::uint64_t games);

}  // namespace alea::validate
