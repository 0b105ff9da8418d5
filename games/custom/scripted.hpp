// A script as a strategy for a user's game.
#pragma once

#include "games/custom/custom.hpp"
#include "script/script.hpp"

namespace alea {

CustomPolicy scripted_policy(const Strategy& strategy, const CustomGame& game);

// The position of an answer that is not identical to any option, but has the same text. Throws
// lua::Fault if there is none.
int read_option(const Script::Answer& answer, const Value::List& options);

}  // namespace alea
