// What the host keeps beside one Lua state, where every C function that Lua calls can find it.
#pragma once

#include <cstdint>
#include <vector>

#include "alea/model/lua/budget.hpp"
#include "alea/model/lua/constants.hpp"
#include "alea/model/lua/heap.hpp"
#include "alea/model/lua/warning.hpp"

namespace alea::lua {

struct Context {
  // For lua_newstate, with the context as its data.
  static void* allocate(void* context, void* block, std::size_t old_size, std::size_t new_size);
  static Context& of(lua_State* lua);

  // `events` are the hook events wanted besides the count.
  void start_call(lua_State* lua, int events);
  // At the script's line that is running.
  void warn(lua_State* lua, Warning::Kind kind, std::string_view name = {});

  Heap heap;
  Budget budget;
  Constants constants;
  std::vector<Warning> warnings;   // of the present call
  std::int64_t keys_searched = 0;  // for holes, in the present call
  void* host = nullptr;            // for the host functions' own use
};

}  // namespace alea::lua
