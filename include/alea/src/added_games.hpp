// The games that a program has added. The engine knows only those that its context names.
#pragma once

#include <vector>

#include "core/game.hpp"

namespace alea {

// Refuses a name that is taken.
void keep_added_game(GameType game);
// They live until the process ends.
std::vector<const GameType*> added_games();

}  // namespace alea
