// Plays the steps of a game that is written in Lua.
#pragma once

#include <memory>

#include "games/custom/step.hpp"
#include "script/source.hpp"

namespace alea {

// The script sees these `rules` and `seats` in place of the ones that it declares.
std::shared_ptr<const GameModel> lua_model(const lua::Source& source, const Value& rules,
                                           int seats);

}  // namespace alea
