// Lua lets a game set any global, so a slip in `seats`, `rules` or `metrics` leaves the default.
#pragma once

#include <functional>
#include <string>

#include "alea/model/lua/source.hpp"

namespace alea {

// A warning for each. `is_global` says whether the top level left data under a name.
Names misspelt_headers(const lua::Source& source,
                       const std::function<bool(const std::string&)>& is_global);

}  // namespace alea
