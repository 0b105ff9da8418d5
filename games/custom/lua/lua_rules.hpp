// Plays the steps of a game that is written in Lua.
#pragma once

#include <memory>

#include "alea/model/games/own/step.hpp"
#include "alea/model/lua/source.hpp"

namespace alea {

// The script sees these `rules` and `seats` in place of the ones that it declares.
std::shared_ptr<const Rulebook> lua_rulebook(const lua::Source& source, const Value& rules,
                                             int seats);

}  // namespace alea
