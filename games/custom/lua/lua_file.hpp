// What a game's Lua file declares at its top level.
#pragma once

#include "alea/model/games/own.hpp"

namespace alea {

// `file` is a checked TextFile.
OwnDefinition read_lua_game(const Value& file);

}  // namespace alea
