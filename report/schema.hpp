// A JSON Schema of configs, with which an editor completes and checks them.
#pragma once

#include <string>

#include "core/game.hpp"

namespace alea {

// For the built-in games, and for any game in Lua.
std::string config_schema();
// For one game, which knows the rules of a game in Lua too.
std::string config_schema(const GameType& game);

}  // namespace alea
