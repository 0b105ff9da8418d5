// What the host keeps beside one Lua state, where every C function that Lua calls can find it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "script/budget.hpp"
#include "script/constants.hpp"
#include "script/heap.hpp"
#include "script/sandbox.hpp"

namespace alea::lua {

struct HostState {
  // The allocator for lua_newstate, whose user data is the HostState.
  static void* allocate(void* host, void* block, std::size_t old_size, std::size_t new_size);
  static HostState& of(lua_State* lua);

  // `events` are the hook events wanted besides the count.
  void start_call(lua_State* lua, int events);
  // Records a warning at the script's current line.
  void warn(lua_State* lua, Warning::Kind kind, std::string_view name = {});
  void set_names(const std::vector<std::string>& given);

  Heap heap;
  Budget budget;
  Constants constants;
  std::vector<Warning> warnings;   // of the present call
  std::int64_t keys_searched = 0;  // for holes, in the present call
  void* host = nullptr;            // for the host functions' own use
  std::vector<std::string> names;  // as in Globals
  std::unordered_map<std::string_view, std::size_t> name_numbers;
};

// The length limit for a script's error message or printed line.
inline constexpr std::size_t kLongestMessage = 300;

// The parts of Lua's library that scripts lack, and that people may well reach for.
inline constexpr std::array<std::string_view, 13> kWithheld = {
    "io",    "os",        "require",      "load",         "loadfile", "dofile", "package",
    "debug", "coroutine", "setmetatable", "getmetatable", "rawset",   "xpcall"};

// Whether the job's scripts have printed all the lines that will be shown.
bool is_printing_over();

// Pushes a table of the C functions that the sandbox's own Lua is given.
void push_host(lua_State* lua);

}  // namespace alea::lua
