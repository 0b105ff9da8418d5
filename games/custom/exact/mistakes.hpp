#pragma once

#include "alea/model/explanation.hpp"
#include "alea/model/games/own/seated.hpp"
#include "alea/model/objective.hpp"

namespace alea::exact {

// What one of at most two seats loses against the best response to the other.
Section own_mistakes(const OwnGame& game, const Setup& setup, const OwnPlayers& players, int seat,
                     Objective objective);

}  // namespace alea::exact
