// Tells whether a running script has come to a point where it has been before.
#pragma once

#include <optional>
#include <string>

#include "script/sandbox.hpp"

namespace alea::lua {

// For use within a host function, in a sandbox whose text is Source::spread_out(). The bytes cover
// all that the rest of the call can depend on: the calls in progress, their variables, and whatever
// is on the host function's own stack. Nothing if some of that cannot be seen.
std::optional<std::string> fingerprint_of_call(Sandbox& sandbox, lua_State* lua);

}  // namespace alea::lua
