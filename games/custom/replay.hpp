// The simulator and the solver both pack a game's state between steps, so comparing them cannot
// reveal a packing error. This check replays a game with no packing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "games/custom/step.hpp"

namespace alea {

// Plays one game with `actions`, then with the same faces and options under rules.unbroken().
// Returns where the two first differ in what they roll, offer, show to a strategy or record. Stops
// when `steps_left` runs out, or where both fail.
std::optional<std::string> replay_unbroken(const GameModel& rules, const Scores& scores,
                                           ActionSource& actions, std::int64_t& steps_left);

}  // namespace alea
