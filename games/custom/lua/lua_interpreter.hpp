// Plays the steps of a Lua game in Lua's own interpreter.
#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <optional>
#include <string>

#include "games/custom/lua/lua_calls.hpp"
#include "script/packed.hpp"
#include "script/source.hpp"

namespace alea {

using SandboxKind = lua::Sandbox::Kind;

struct LuaGame {
  lua::Source source;
  lua::Globals globals;
  lua::Packing packing = lua::Packing::state;
};

// "the game, line 3, in the step from n=2: ..."
InputError step_error(const LuaGame& game, const lua::Fault& fault, const Value& from);

// One sandbox with a Lua game loaded, for one thread at a time. A fault in the script is thrown as
// an InputError.
class LuaInterpreter {
 public:
  LuaInterpreter(const LuaGame& game, SandboxKind kind);

  void play(Step& step);

  // For a rewindable sandbox. pause() plays up to the choice that follows `moves` moves, and
  // resume() plays the rest. Both return false on any failure.
  bool pause(Step& step, std::size_t moves);
  bool resume(Step& step);

  bool has_secrets() const { return has_secrets_; }

  // These three must not be called while this interpreter is playing a step. Seats count from 0.
  Value value_of(std::string_view state);
  Value view_of(std::string_view state, int seat);
  LuaPosition position_at(std::string_view state);

  // During a call of the host.
  LuaPosition position_in(const Step& step);

  // During a call of the host, in a game whose source is spread out.
  std::optional<std::string> fingerprint();

  lua::Sandbox& sandbox() { return sandbox_; }

 private:
  // Pushes the function and its one argument.
  void push_call(lua_State* lua, LuaStep& playing);
  // What the function returned is on top of the stack.
  void take_state(lua_State* lua, LuaStep& playing);

  const LuaGame& game_;
  bool is_unbroken_;
  lua::Sandbox sandbox_;
  bool has_secrets_ = false;
  lua_State* running_ = nullptr;
  lua_State* paused_ = nullptr;
};

using Interpreters = tbb::enumerable_thread_specific<std::optional<LuaInterpreter>>;

// This thread's own, which is a pure one.
LuaInterpreter& local(Interpreters& all, const LuaGame& game);

}  // namespace alea
