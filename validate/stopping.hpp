// Stopping on the data. A run is looked at only after fixed numbers of games, each a quarter more
// than the last, so it stops at the same game on any number of threads.
#pragma once

#include <cstdint>

#include "alea/validate/estimate.hpp"

namespace alea::validate {

// The first look after this many games.
std::uint64_t next_look(std::uint64_t games);

// The part of a chance of error that the look at this many games may spend. The parts of all the
// looks add up to 1. A run that ends between two looks spends the later one's part.
double share_of_look(std::uint64_t games);

// False while the metric has come up too seldom to judge its interval by, however narrow that is.
bool has_come_up(const Metric& metric, const Measures& measures, const Tally& tally);

// About how many games in all bring the interval down to +-precision.
double games_to_reach(double precision, const Estimate& seen, std::uint64_t games);

}  // namespace alea::validate
