// One sandbox with a Lua game loaded, which plays its steps.
#pragma once

#include <memory>
#include <optional>

#include "alea/model/games/own/lua_calls.hpp"
#include "alea/model/lua/packed.hpp"
#include "alea/model/lua/source.hpp"

namespace alea {

struct LuaGame {
  lua::Source source;
  lua::Globals globals;
  lua::Packing packing = lua::Packing::state;
};

// For one thread at a time. A fault in the script is thrown as an InputError.
class LuaInterpreter {
 public:
  LuaInterpreter(const LuaGame& game, lua::Sandbox::Kind kind);

  void play(Step& step);

  // Of a rewindable one: plays up to the choice that follows so many moves, and then the rest from
  // there. Each is false if it could not, whatever the cause.
  bool pause(Step& step, std::size_t moves);
  bool resume(Step& step);

  // Not while this interpreter is in a step.
  Value value_of(std::string_view state);

  lua::Sandbox& sandbox() { return sandbox_; }

 private:
  void push_call(lua_State* lua, LuaStep& playing);
  void take_state(lua_State* lua, LuaStep& playing);

  const LuaGame& game_;
  bool is_unbroken_;
  lua::Sandbox sandbox_;
  lua_State* paused_ = nullptr;
};

// "the game, line 3, in the step from n=2: ..."
InputError step_error(const LuaGame& game, const lua::Fault& fault, const Value& from);

}  // namespace alea
