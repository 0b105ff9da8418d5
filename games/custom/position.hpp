// A point in a Lua game, in the one form that a learned player reads: tables on a machine.
#pragma once

#include <functional>
#include <limits>
#include <span>

#include "script/vm/machine.hpp"

namespace alea {

// Tables that are nested more deeply than this may be left out of a position.
inline constexpr int kDeepestInAPosition = 6;

// It lasts until the game goes on.
struct LuaPosition {
  vm::Machine& machine;
  vm::TValue state;  // nil before the start
  std::span<const vm::TValue> rolled;
  std::span<const vm::TValue> chosen;
};

// The sandbox gives false for a function, so neither of them counts.
inline bool is_present(vm::TValue value) {
  return value.tag != vm::kNil && value.tag != vm::kFalse && value.tag != vm::kFunction;
}

// NaN for anything but a number.
inline double number_in(vm::TValue value) {
  if (value.tag == vm::kInteger) return static_cast<double>(value.bits);
  return value.tag == vm::kFloat ? vm::float_of(value) : std::numeric_limits<double>::quiet_NaN();
}

// For a game that the sandbox plays. `copy` gives the list { state, rolled, chosen }, on a machine
// that this thread keeps for the purpose. The position lasts until the next call.
LuaPosition copied_position(const std::function<vm::TValue(vm::Machine&)>& copy);

}  // namespace alea
