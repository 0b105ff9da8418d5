// The part of Monopoly that is known exactly: how tokens move when money cannot change it.
#pragma once

#include "games/monopoly/monopoly.hpp"

namespace alea::monopoly {

// Whether cards are replaced, nobody ever owns anything, and nobody can run out of cash.
bool only_moves(const Monopoly& game);

// The closest study for which only_moves() holds.
StandIn stand_in(const Setup& setup);

}  // namespace alea::monopoly
