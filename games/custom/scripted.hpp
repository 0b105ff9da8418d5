// A Lua strategy for a user's game.
#pragma once

#include "alea/model/games/own.hpp"

namespace alea {

OwnChooser scripted_chooser(const Strategy& strategy, const OwnGame& game);

}  // namespace alea
