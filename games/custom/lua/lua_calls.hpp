// The functions that a Lua game calls: roll, roll_dice, chance, draw, choose, record, track, win,
// lose and finish.
#pragma once

#include <exception>
#include <optional>
#include <vector>

#include "games/custom/step.hpp"
#include "script/source.hpp"

namespace alea {

std::vector<lua::HostFunction> game_functions(const lua::Source& source);

// The context of those functions while a step is played.
struct LuaStep {
  Step& step;
  // Whether the sandbox keeps its own state, and so gives only copies of it.
  bool is_unbroken = false;
  // choose() yields after this many moves, and asks its question when it is resumed.
  std::optional<std::size_t> pause_at;
  std::exception_ptr thrown;  // by the ActionSource
  bool has_secrets = false;
};

// Makes `playing` the current step for the rest of this run of the sandbox.
void begin_step(lua_State* lua, LuaStep& playing);

// Pushes the lists `rolled` and `chosen` of the current step.
void push_moves(lua_State* lua, std::span<const Event> events);

// The table `s` of the step. The setter pops it from the stack.
void set_present_state(lua_State* lua);
void push_present_state(lua_State* lua);

}  // namespace alea
