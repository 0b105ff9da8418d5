#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <string_view>

#include "alea/model/words.hpp"

namespace alea {

// A line on standard error, from deep in some work and on any thread.
inline void notify(std::string_view text) { fmt::print(stderr, "{}\n", printable(text)); }

}  // namespace alea
