// Plain data to Lua and back.
#pragma once

#include <optional>

#include "alea/model/value.hpp"

struct lua_State;

namespace alea::lua {

void push_value(lua_State* lua, const Value& value);

// A table that a script's top level made is empty, and is read through another. If such a table is
// on top of the stack, this puts the other in its place.
void see_through(lua_State* lua);

// Whether the table's keys are 1, 2, 3, ... and nothing else.
bool top_is_a_list(lua_State* lua);

// The value on top of the stack; nothing for nil. A table whose keys are 1, 2, 3, ... is a list.
// Throws Fault for what is not plain data.
std::optional<Value> top_value(lua_State* lua);

}  // namespace alea::lua
