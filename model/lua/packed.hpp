// A game's state as bytes, which are equal for equal states.
#pragma once

#include <string>
#include <string_view>

#include "alea/model/value.hpp"

struct lua_State;

namespace alea::lua {

// Appends the value on top of the stack, and pops it. 2.0 is packed as 2. Throws Fault for what is
// not plain data, or is too large.
void pack_top(lua_State* lua, std::string& bytes);

void push_packed(lua_State* lua, std::string_view bytes);

// A table whose keys are 1, 2, 3, ... is a list.
Value unpacked(std::string_view bytes);

}  // namespace alea::lua
