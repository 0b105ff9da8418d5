// The value of every keep from every roll, as one would work it out by hand.
#pragma once

#include <vector>

#include "core/explanation.hpp"
#include "games/duel/duel.hpp"

namespace alea::exact {

// A table for each number of rolls left: the chance of winning a round against each total, or with
// one seat the mean sum.
Explanation keep_tables(const Duel& game, const Setup& setup,
                        const std::vector<DuelPolicy>& policies);

}  // namespace alea::exact
