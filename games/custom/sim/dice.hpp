// The dice of a user's game. Nothing is known of them beforehand, so each takes a draw of its own,
// from a width that most dice divide.
#pragma once

#include "alea/model/die.hpp"
#include "alea/model/hand.hpp"

namespace alea::sim {

// Every number up to 16 divides it.
inline constexpr std::uint32_t kOwnDrawWidth = 720'720;

// The smallest die that divides the width and has at least so many sides. A face that the die asked
// for lacks is rolled again.
const Die& covering_die(int sides);

}  // namespace alea::sim
