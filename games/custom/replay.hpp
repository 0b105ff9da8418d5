// The simulator and the solver both pack a game's state between steps, so they agree when the
// packing is wrong. This plays a game a second time with no packing, to tell.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "alea/model/games/own/step.hpp"

namespace alea {

// Plays one game under the umpire, and with the same faces and options under rules.unbroken(). Says
// where the two first differ in what they roll, offer, show to a strategy or record. It stops when
// the steps are used up, or where both fail.
std::optional<std::string> replay_unbroken(const Rulebook& rules, const Scores& scores,
                                           Umpire& umpire, std::int64_t& steps_left);

}  // namespace alea
