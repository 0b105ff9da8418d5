// What a game's Lua file declares at its top level.
#pragma once

#include "games/custom/custom.hpp"

namespace alea {

// `file` is a checked TextFile.
CustomDefinition read_lua_game(const Value& file);

}  // namespace alea
