#include "alea/model/lua/context.hpp"

#include <lua.hpp>

#include <algorithm>

namespace alea::lua {

// For a new object, Lua gives its type in place of an old size.
void* Context::allocate(void* context, void* block, std::size_t old_size, std::size_t new_size) {
  auto& own = *static_cast<Context*>(context);
  if (block != nullptr) return own.heap.reallocate(block, old_size, new_size);
  void* fresh = own.heap.reallocate(nullptr, 0, new_size);
  if (old_size == LUA_TTABLE) own.constants.note_new_table(fresh);
  return fresh;
}

Context& Context::of(lua_State* lua) {
  void* context = nullptr;
  lua_getallocf(lua, &context);
  return *static_cast<Context*>(context);
}

void Context::start_call(lua_State* lua, int events) {
  warnings.clear();
  keys_searched = 0;
  budget.start_call(lua, events);
}

void Context::warn(lua_State* lua, Warning::Kind kind, std::string_view name) {
  constexpr std::size_t kMostInACall = 20;
  Warning warning{kind, running_line(lua), std::string(name)};
  if (warnings.size() < kMostInACall && std::ranges::count(warnings, warning) == 0)
    warnings.push_back(std::move(warning));
}

}  // namespace alea::lua
