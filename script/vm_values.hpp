// Plain data to the machine and back, as values.hpp does it for the sandbox.
#pragma once

#include <optional>

#include "core/value.hpp"
#include "script/vm/machine.hpp"

struct lua_State;

namespace alea::lua {

vm::TValue to_machine(vm::Machine& machine, const Value& value);

// Reuses the memory of `plain`. Gives up on nil, on a function, and on a table that is not a small
// list.
void from_machine(vm::Machine& machine, vm::TValue value, Value& plain);

// Copies the value on top of the sandbox's stack, with its tables filled to this depth. Keys that
// are neither text nor whole numbers are left out, and nil or a function becomes false.
vm::TValue top_to_machine(lua_State* lua, vm::Machine& machine, int depth);

}  // namespace alea::lua
