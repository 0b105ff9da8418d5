#pragma once

#include "alea/model/games/bargaining.hpp"
#include "alea/model/solution.hpp"

namespace alea::exact {

// The Nash, Kalai-Smorodinsky and utilitarian splits of this game, as metrics.
void add_axiomatic_solutions(const Bargaining& game, Solution& solution);

}  // namespace alea::exact
