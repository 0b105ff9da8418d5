// The tables that a script's top level made. They are numbered in the order made, so a number means
// the same table in every sandbox that loads the script. constants.lua is the Lua side of this.
#pragma once

#include <lua.hpp>

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

namespace alea::lua {

class Constants {
 public:
  void note_new_table(const void* table) {
    if (module_ == 0) numbers_[table] = ++tables_made_;
  }

  // Ends the loading. Takes the module of constants.lua from the top of the stack.
  // The module's list keeps these tables alive, so no other can take the address of one.
  void close(lua_State* lua) {
    module_ = luaL_ref(lua, LUA_REGISTRYINDEX);
    numbers_ = {};
    push_field(lua, "list");
    for (std::uint32_t number = 1; lua_rawgeti(lua, -1, number) != LUA_TNIL; ++number) {
      numbers_[lua_topointer(lua, -1)] = number;
      lua_pop(lua, 1);
    }
    lua_pop(lua, 2);
  }

  // From 1. While the script loads, every table has one.
  std::optional<std::uint32_t> number_of(const void* table) const {
    const auto found = numbers_.find(table);
    return found != numbers_.end() ? std::optional(found->second) : std::nullopt;
  }

  // A game may change the constants that its state refers to, and the changes are then part of the
  // state. The functions below are for packing and unpacking them.

  // Undoes all changes, and makes every constant read-only.
  void reset(lua_State* lua) {
    if (held_.empty()) return;
    push_field(lua, "undo_changes");
    lua_call(lua, 0, 0);
    held_.clear();
  }

  // Pushes a constant that the state holds.
  void push_held(lua_State* lua, std::uint32_t number) {
    held_.push_back(number);
    push_field(lua, "list");
    lua_rawgeti(lua, -1, number);
    lua_remove(lua, -2);
  }

  const std::vector<std::uint32_t>& held() const { return held_; }
  // Pops a table, whose entries become the constant's.
  void set_contents(lua_State* lua, std::uint32_t number) const {
    push_field(lua, "set_contents");
    lua_pushinteger(lua, number);
    lua_rotate(lua, -3, -1);
    lua_call(lua, 2, 0);
  }

  // Pushes a list of those that differ from how they were made, in order.
  void push_changed(lua_State* lua) const {
    push_field(lua, "changed");
    lua_call(lua, 0, 1);
  }

 private:
  void push_field(lua_State* lua, const char* name) const {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, module_);
    lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
  }

  std::unordered_map<const void*, std::uint32_t> numbers_;
  std::uint32_t tables_made_ = 0;
  std::vector<std::uint32_t> held_;
  int module_ = 0;  // a reference in Lua's registry
};

}  // namespace alea::lua
