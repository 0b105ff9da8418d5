#include "games/custom/lua/lua_interpreter.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include "games/custom/fields.hpp"
#include "games/custom/position.hpp"
#include "script/fingerprint.hpp"
#include "script/values.hpp"
#include "script/vm_values.hpp"

namespace alea {
namespace {

lua::Sandbox loaded(const LuaGame& game, SandboxKind kind) {
  try {
    return {game.source.text(), game.globals, kind};
  } catch (const lua::Fault& fault) {
    throw game.source.error("the game", fault);
  }
}

const char* function_for(const Step& step) { return step.from().empty() ? "start" : "step"; }

// Pops the state, `rolled` and `chosen`, or only the first of them.
LuaPosition position_on_top(lua_State* lua, int parts) {
  lua_createtable(lua, parts, 0);
  lua_insert(lua, -1 - parts);
  for (int part = parts; part > 0; --part) lua_rawseti(lua, -1 - part, part);
  const LuaPosition position = copied_position([&](vm::Machine& machine) {
    return lua::top_to_machine(lua, machine, kDeepestInAPosition + 1);
  });
  lua_pop(lua, 1);
  return position;
}

}  // namespace

InputError step_error(const LuaGame& game, const lua::Fault& fault, const Value& from) {
  const std::string state = to_string(flattened(from));
  std::string why = fault.what();
  if (why.find("nil value (global '") != std::string::npos &&
      why.find("to call") == std::string::npos)
    why += "; a global does not last from one step to the next, so keep what must last in s";
  return game.source.error("the game", lua::Fault(why, fault.line),
                           state.empty() ? "" : ", in the step from " + state);
}

LuaInterpreter::LuaInterpreter(const LuaGame& game, SandboxKind kind)
    : game_(game), is_unbroken_(kind == SandboxKind::unbroken), sandbox_(loaded(game, kind)) {
  sandbox_.run([this](lua_State* lua) {
    sandbox_.push_global("seen_by");
    has_secrets_ = lua_isfunction(lua, -1);
  });
}

void LuaInterpreter::play(Step& step) {
  LuaStep playing{.step = step, .is_unbroken = is_unbroken_, .has_secrets = has_secrets_};
  try {
    sandbox_.run([this, &playing](lua_State* lua) {
      push_call(lua, playing);
      sandbox_.call(1);
      take_state(lua, playing);
    });
  } catch (const lua::Fault& fault) {
    if (playing.thrown) std::rethrow_exception(playing.thrown);
    throw step_error(game_, fault, is_unbroken_ ? Value() : value_of(step.from()));
  }
}

bool LuaInterpreter::pause(Step& step, std::size_t moves) {
  LuaStep playing{.step = step, .pause_at = moves, .has_secrets = has_secrets_};
  int status = LUA_ERRRUN;
  sandbox_.try_to_run([&](lua_State* lua) {
    push_call(lua, playing);
    paused_ = sandbox_.coroutine_for_call(1);
    int results = 0;
    status = lua_resume(paused_, lua, 2, &results);
  });
  if (status == LUA_YIELD) sandbox_.save();
  return status == LUA_YIELD;
}

bool LuaInterpreter::resume(Step& step) {
  LuaStep playing{.step = step, .has_secrets = has_secrets_};
  sandbox_.rewind();
  return sandbox_.try_to_run([&](lua_State* lua) {
    begin_step(lua, playing);
    int results = 0;
    if (lua_resume(paused_, lua, 0, &results) != LUA_OK) throw lua::Fault("the step failed");
    lua_xmove(paused_, lua, 1);
    take_state(lua, playing);
  });
}

Value LuaInterpreter::value_of(std::string_view state) {
  Value value;
  if (state.empty()) return value;
  sandbox_.run([&](lua_State* lua) {
    lua::push_as_seen(lua, state);
    value = lua::top_for_display(lua);
  });
  return value;
}

// It works on a copy of the state, so nothing that it changes lasts. During start() there is none.
Value LuaInterpreter::view_of(std::string_view state, int seat) {
  Value view = Value::List();
  if (state.empty()) return view;
  try {
    sandbox_.run([&](lua_State* lua) {
      sandbox_.push_global("seen_by");
      lua::push_packed(lua, state);
      lua_pushinteger(lua, seat + 1);
      sandbox_.call(2);
      if (!lua_istable(lua, -1))
        throw lua::Fault("it must return a table of what the seat sees, or {} for nothing");
      view = lua::top_for_a_script(lua);
    });
  } catch (const lua::Fault& fault) {
    throw game_.source.error("the game", fault,
                             fmt::format(", in seen_by(s, {}) with {}", seat + 1,
                                         to_string(flattened(value_of(state)))));
  }
  return view;
}

LuaPosition LuaInterpreter::position_at(std::string_view state) {
  std::optional<LuaPosition> position;
  sandbox_.run([&](lua_State* lua) {
    lua::push_packed(lua, state);
    position.emplace(position_on_top(lua, 1));
  });
  return position.value();  // NOLINT(bugprone-unchecked-optional-access): run() throws otherwise
}

LuaPosition LuaInterpreter::position_in(const Step& step) {
  push_present_state(running_);
  push_moves(running_, step.events());
  return position_on_top(running_, 3);
}

std::optional<std::string> LuaInterpreter::fingerprint() {
  push_present_state(running_);
  auto bytes = lua::fingerprint_of_call(sandbox_, running_);
  lua_pop(running_, 1);
  return bytes;
}

void LuaInterpreter::push_call(lua_State* lua, LuaStep& playing) {
  begin_step(running_ = lua, playing);
  if (!is_unbroken_) {
    lua::push_packed(lua, playing.step.from());
    set_present_state(lua);
  }
  sandbox_.push_global(function_for(playing.step));
  push_present_state(lua);
}

void LuaInterpreter::take_state(lua_State* lua, LuaStep& playing) {
  Step& step = playing.step;
  if (step.over()) return;
  if (lua_isnil(lua, -1)) push_present_state(lua);
  try {
    if (!lua_istable(lua, -1)) {
      throw lua::Fault(step.from().empty()
                           ? "start() must return the state, as a table: return { score = 0 }"
                           : "step(s) must return nothing, or the next state as a table; to end "
                             "the game, call win(seat), lose(seat) or finish()");
    }
    is_unbroken_ ? set_present_state(lua) : lua::pack(lua, game_.packing, step.state);
  } catch (lua::Fault& fault) {
    // With no line, the sandbox would play the step again to find one.
    lua_Debug function{};
    luaL_checkstack(lua, 3, nullptr);
    sandbox_.push_global(function_for(step));
    lua_getinfo(lua, ">S", &function);
    fault.line = function.linedefined;
    throw;
  }
}

LuaInterpreter& local(Interpreters& all, const LuaGame& game) {
  std::optional<LuaInterpreter>& own = all.local();
  return own ? *own : own.emplace(game, SandboxKind::pure);
}

}  // namespace alea
