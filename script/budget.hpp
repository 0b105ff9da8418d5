// The limit on a script's time, and how a call that passes any limit is stopped.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>

#include "script/sandbox.hpp"

struct lua_Debug;

namespace alea::lua {

// The name under which a user's text is loaded, which tells its lines from the sandbox's own.
inline constexpr const char* kUserSource = "=script";

// What the present call has used.
struct Budget {
  static Budget& of(lua_State* lua);
  static Fault out_of_memory();

  // `events` are the hook events wanted besides the count.
  void start_call(lua_State* lua, int events);
  // Raises an error that no pcall catches.
  int stop(lua_State* lua, const Fault& why);

  std::int64_t instructions = 0;
  std::chrono::steady_clock::time_point started;
  std::optional<double> slow_since;  // in this thread's processor time
  int last_line = 0;
  std::optional<Fault> fault;
};

// About how many instructions Lua has run on this thread, outside the loading of scripts.
std::int64_t& instructions_on_this_thread();

// The innermost of the user's lines that is running; 0 if none is.
int running_line(lua_State* lua);

}  // namespace alea::lua
