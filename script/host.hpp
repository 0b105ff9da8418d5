// The C functions that the sandbox's own Lua is given.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

struct lua_State;

namespace alea::lua {

// Of a script's error or a line that it prints.
inline constexpr std::size_t kLongestMessage = 300;

// The parts of Lua's library that scripts lack, and that people may well reach for.
inline constexpr std::array<std::string_view, 13> kWithheld = {
    "io",    "os",        "require",      "load",         "loadfile", "dofile", "package",
    "debug", "coroutine", "setmetatable", "getmetatable", "rawset",   "xpcall"};

// Pushes a table of them.
void push_host(lua_State* lua);

}  // namespace alea::lua
