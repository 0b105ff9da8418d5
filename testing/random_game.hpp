// Lua games made at random, to be played by alea and by bare Lua.
#pragma once

#include <cstdint>
#include <string>

namespace alea::testing {

enum class Habits : std::uint8_t {
  kept_between_steps,  // only what alea promises to keep
  also_doubtful,       // globals and lists with holes too
  also_unusual,        // and much more of Lua, with NaN, errors and limits now and then
};

// The game records a checksum of all that it can see of its state, as its only metric. But for
// the last habits, it depends on nothing that Lua leaves open, such as the order of `pairs`.
std::string random_game(std::uint64_t seed, Habits habits);

// A strategy for any of them, whose choices turn on floats and on which tables are the same.
std::string random_games_strategy();

}  // namespace alea::testing
