// A strategy that is a function of the program that runs alea, such as one in Python. It is a
// script whose functions only pass their arguments on to Context::foreign_function.
#pragma once

#include <string>

#include "core/words.hpp"
#include "script/sandbox.hpp"
#include "script/source.hpp"

namespace alea::lua {

struct ForeignFunction {
  std::string name;  // as a script would define it: "keep"
  int number;        // by which the program knows it
  int arguments;
};

// `fields` are the names in the function's code, for a game that shows a script only those.
std::string foreign_script(std::span<const ForeignFunction> functions, const Names& fields);

// For a stored config, whose function is gone.
[[noreturn]] void refuse_lost_function();

bool is_foreign(const Source& source);
HostFunction foreign_call();

}  // namespace alea::lua
