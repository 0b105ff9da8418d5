// Runs a program until it has been compiled, or where it cannot be. It notes the types that it
// meets, for the compiled code to rely on.
#pragma once

#include "script/vm/runtime.h"

namespace alea::vm {

// The entry of every function in Lua that is not compiled.
TValue interpret(Vm* vm, const Closure* self, const TValue* arguments, int count);

}  // namespace alea::vm
