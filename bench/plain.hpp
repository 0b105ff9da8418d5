// The baseline: each game as a competent programmer would first write it, with std::mt19937, one
// die at a time and one thread. Each function returns one estimate.
#pragma once

#include <cstdint>

namespace alea::bench {

// The mean face of a die.
double plain_dice(std::int64_t rolls);

// The chance that the first player wins two rounds played for the highest sum.
double plain_duels(std::int64_t matches);

// The chance of a Yahtzee in three rolls, keeping the commonest face.
double plain_attempts(std::int64_t attempts);

// The share of rolls that land on Illinois Avenue, leaving jail at once.
double plain_monopoly_rolls(std::int64_t rolls);

// The chance that the first player wins Can't Stop, as in configs/cant-stop/going-first.toml.
double plain_cant_stop(std::int64_t games);

// The first player's chance in optimal Pig to 100, by value iteration.
double plain_pig_value();

}  // namespace alea::bench
