#pragma once

#include "alea/exact/games/bargaining/talks.hpp"
#include "alea/model/explanation.hpp"

namespace alea::exact {

// What one seat loses against the best response to the other.
Section bargaining_mistakes(const Bargaining& game, const Setup& setup,
                            const Negotiation& negotiation, int seat);

}  // namespace alea::exact
