// Plain data to the machine and back, as values.hpp does it for the sandbox.
#pragma once

#include <optional>

#include "core/value.hpp"
#include "script/vm/machine.hpp"

namespace alea::lua {

vm::TValue to_machine(vm::Machine& machine, const Value& value);

// Reuses the memory of `plain`. Gives up on nil, on a function, and on a table that is not a small
// list.
void from_machine(vm::Machine& machine, vm::TValue value, Value& plain);

}  // namespace alea::lua
