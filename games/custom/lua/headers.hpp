// The globals by which a Lua game describes itself: seats, rules, metrics and max_steps.
#pragma once

#include <functional>
#include <optional>

#include "script/source.hpp"

namespace alea {

// Lua lets a game set any global, so misspelling one of these would silently leave the default.
// This gives a warning for each misspelling. `has_data` says whether the top level left a global
// set.
Names misspelt_headers(const lua::Source& source,
                       const std::function<bool(const std::string&)>& has_data);

// False for a game that also reads `max_steps`. Older games do that to keep a limit of their own.
bool sets_max_steps(const lua::Source& source);

// A warning for a function that was most likely meant to keep the game's secrets, and does not.
std::optional<std::string> misspelt_seen_by(const lua::Source& source);

}  // namespace alea
