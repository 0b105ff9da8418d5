// Whether the states that are not listed yet are too rare to matter.
#pragma once

#include <optional>

#include "games/custom/state_space.hpp"

namespace alea {

// No game may total more than 10^11, so this moves no mean by more than 10^-13.
inline constexpr double kNegligibleChance = 1e-24;

// A bound on the chance, under any play, of coming to any state but the first `listed`. Nothing if
// that is not negligible, or cannot be shown to be within `steps_left`, which it lowers.
std::optional<double> negligible_chance_beyond(const StateSpace& space, std::size_t listed,
                                               double& steps_left);

}  // namespace alea
