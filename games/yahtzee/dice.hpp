#pragma once

#include "core/hand.hpp"
#include "games/yahtzee/variants.hpp"

namespace alea::yahtzee {

// Every multiset of up to five dice has a number. The parts (fewer than five dice) come first, by
// size, and then the full hands. An `int hand` counts from the first full hand.
inline constexpr int kParts = 210;
inline constexpr int kHands = 252;
inline constexpr int kKeeps = kParts + kHands;

const Hand& dice_numbered(int number);
int number_of(const Hand& dice);
inline const Hand& dice_of(int hand) { return dice_numbered(kParts + hand); }

// With no rolls left a choice is a box. Before that it is a subset: bit i keeps the hand's die i.
inline constexpr int kSubsets = 1 << kDice;

}  // namespace alea::yahtzee
