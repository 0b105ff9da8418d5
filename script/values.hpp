// Plain data to Lua and back.
#pragma once

#include <optional>

#include "core/value.hpp"

struct lua_State;

namespace alea::lua {

// A Value writes the key 3 as "[3]".
std::optional<std::int64_t> index_in_key(std::string_view key);

void push_value(lua_State* lua, const Value& value);

// The value on top of the stack; nothing for nil. A table whose keys are 1, 2, 3, ... is a list.
// Throws Fault for what is not plain data.
std::optional<Value> top_value(lua_State* lua);

// The same for what one script shows to another, which may be larger. Its keys must be text or
// whole numbers, since no others would arrive unchanged.
Value top_for_a_script(lua_State* lua);

// The same for showing to people, so nothing is refused. A function is the text "function", and
// "..." stands for a table that leads back to itself, or that comes after very many others.
Value top_for_display(lua_State* lua);

}  // namespace alea::lua
