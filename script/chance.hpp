// What the arguments of roll(), chance() and draw() mean, for games and strategies alike. These
// functions throw Fault, and what they return lasts until their next call on the same thread.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/weights.hpp"
#include "core/words.hpp"

namespace alea::lua {

inline constexpr int kMostRolledSides = Weights::kMostSlots;

// Dice notation as one chance event.
struct WeightedRoll {
  Weights weights;
  std::vector<std::int64_t> totals;  // by outcome
  Names notes;
};
const WeightedRoll& weighted_roll(std::string_view notation);

// The first outcome is `true`.
const Weights& weights_of_chance(double times, double out_of);

const Weights& weights_of_table(std::span<const double> weights);
void check_deck(std::span<const double> counts, std::int64_t cards);

}  // namespace alea::lua
