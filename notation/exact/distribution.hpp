// The distribution of a roll, by counting. No die is rolled, and no list of rolls is made.
#pragma once

#include "notation/exact/counts.hpp"
#include "notation/notation.hpp"

namespace alea::notation {

// For each pool, explosions are followed until longer runs have less chance than this.
inline constexpr double kExplodingTail = 1e-30;

// Throws TooLarge, and InputError if the roll can divide by 0 or have a negative number of dice.
Counts distribution_of(const Notation& notation, Work& work);

}  // namespace alea::notation
