// Plays the same games in each way of running Lua.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/scripts.hpp"
#include "core/words.hpp"

namespace alea::testing {

struct GamesPlayed {
  Names outcomes;  // each game's variables, or its error
  Names notes;
  std::uint64_t given_up = 0;  // to Lua's own interpreter
  bool was_compiled = false;
};

// Plays the first games of seed 1 directly, one by one.
GamesPlayed played_as(Scripts way, const std::string& game, const Names& settings,
                      std::uint64_t games);

// The first game that differs, and its two outcomes. Empty if none does.
std::string first_difference(const GamesPlayed& a, const GamesPlayed& b);

}  // namespace alea::testing
