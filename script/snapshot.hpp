// Reads a loaded script out of its sandbox, as a program for the machine.
#pragma once

#include <memory>
#include <span>

#include "script/sandbox.hpp"
#include "script/vm/program.hpp"

namespace alea::lua {

// `natives` stand for the sandbox's host functions of the same names. Null if the script is too
// large, or this Lua's bytecode is not known.
std::shared_ptr<const vm::Program> program_in(Sandbox& sandbox,
                                              std::span<const vm::Native> natives);

}  // namespace alea::lua
