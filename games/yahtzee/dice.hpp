#pragma once

#include "alea/model/games/yahtzee/variants.hpp"
#include "alea/model/hand.hpp"

namespace alea::yahtzee {

// Dice are known by a number: first the parts of a hand, smaller ones first, and then the hands. A
// "hand" alone counts from the first of those.
inline constexpr int kParts = 210;
inline constexpr int kHands = 252;
inline constexpr int kKeeps = kParts + kHands;

const Hand& dice_numbered(int number);
int number_of(const Hand& dice);
inline const Hand& dice_of(int hand) { return dice_numbered(kParts + hand); }

// With no rolls left a choice is a box. Before that it is a subset: bit i keeps the hand's die i.
inline constexpr int kSubsets = 1 << kDice;

}  // namespace alea::yahtzee
