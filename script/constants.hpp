// The tables that a script's top level made. They are numbered in the order made, so a number means
// the same table in every sandbox that loads the script. constants.lua is the Lua side of this.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

struct lua_State;

namespace alea::lua {

class Constants {
 public:
  void note_new_table(const void* table) {
    if (module_ == 0) numbers_[table] = ++tables_made_;
  }

  // Ends the loading. Takes the module of constants.lua from the top of the stack.
  void close(lua_State* lua);

  // From 1. While the script loads, every table has one.
  std::optional<std::uint32_t> number_of(const void* table) const {
    const auto found = numbers_.find(table);
    return found != numbers_.end() ? std::optional(found->second) : std::nullopt;
  }

  // A game may change the constants that its state holds, and the changes are then part of the
  // state. The rest of these functions are for packing and unpacking that.

  // Undoes all changes, and lets none be made.
  void reset(lua_State* lua);
  // Pushes a constant that the state holds.
  void push_held(lua_State* lua, std::uint32_t number);
  const std::vector<std::uint32_t>& held() const { return held_; }
  // Pops a table, whose entries become the constant's.
  void set_contents(lua_State* lua, std::uint32_t number) const;
  // Pushes a list of those that differ from how they were made, in order.
  void push_changed(lua_State* lua) const;

 private:
  void push_field(lua_State* lua, const char* name) const;

  std::unordered_map<const void*, std::uint32_t> numbers_;
  std::uint32_t tables_made_ = 0;
  std::vector<std::uint32_t> held_;
  int module_ = 0;  // a reference in Lua's registry
};

}  // namespace alea::lua
