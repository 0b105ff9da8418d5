// Nil, booleans and numbers, which are the same in the sandbox and on the machine.
#pragma once

#include <lua.hpp>

#include <optional>

#include "script/vm/runtime.h"

namespace alea::lua {

// Nothing for a string, a table or a function.
inline std::optional<vm::TValue> immediate_at(lua_State* lua, int place) {
  if (lua_isnil(lua, place)) return vm::nil();
  if (lua_isboolean(lua, place)) return vm::boolean(lua_toboolean(lua, place) != 0);
  if (lua_isinteger(lua, place) != 0) return vm::integer(lua_tointeger(lua, place));
  if (lua_type(lua, place) == LUA_TNUMBER) return vm::floating(lua_tonumber(lua, place));
  return std::nullopt;
}

}  // namespace alea::lua
