#include "alea/model/lua/constants.hpp"

#include <lua.hpp>

namespace alea::lua {

// The module's list keeps these tables alive, so no other can take the address of one.
void Constants::close(lua_State* lua) {
  module_ = luaL_ref(lua, LUA_REGISTRYINDEX);
  numbers_ = {};
  push_field(lua, "list");
  for (std::uint32_t number = 1; lua_rawgeti(lua, -1, number) != LUA_TNIL; ++number) {
    numbers_[lua_topointer(lua, -1)] = number;
    lua_pop(lua, 1);
  }
  lua_pop(lua, 2);
}

void Constants::push_field(lua_State* lua, const char* name) const {
  lua_rawgeti(lua, LUA_REGISTRYINDEX, module_);
  lua_getfield(lua, -1, name);
  lua_remove(lua, -2);
}

void Constants::reset(lua_State* lua) {
  if (held_.empty()) return;
  push_field(lua, "undo_changes");
  lua_call(lua, 0, 0);
  held_.clear();
}

void Constants::push_held(lua_State* lua, std::uint32_t number) {
  held_.push_back(number);
  push_field(lua, "list");
  lua_rawgeti(lua, -1, number);
  lua_remove(lua, -2);
}

void Constants::set_contents(lua_State* lua, std::uint32_t number) const {
  push_field(lua, "set_contents");
  lua_pushinteger(lua, number);
  lua_rotate(lua, -3, -1);
  lua_call(lua, 2, 0);
}

void Constants::push_changed(lua_State* lua) const {
  push_field(lua, "changed");
  lua_call(lua, 0, 1);
}

}  // namespace alea::lua
