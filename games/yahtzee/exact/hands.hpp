// How the hands and their parts are related, by their numbers.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "alea/model/games/yahtzee/policy.hpp"

namespace alea::exact::yahtzee {

using namespace alea::yahtzee;

// How many dice show each face, from the ones up.
using Counts = std::array<int, kFaces>;

struct Hands {
  std::array<Counts, kKeeps> counts;
  std::array<std::array<std::uint16_t, kFaces>, kParts> with_one_more;
  std::array<std::vector<std::uint16_t>, kKeeps> with_one_less;
  std::array<std::array<std::uint16_t, kSubsets>, kHands> kept;  // by the subset
  // All that can be kept of a hand. Fewer dice come first, and then those that compare lower.
  std::array<std::vector<std::uint16_t>, kHands> keeps;
  std::array<double, kHands> first_roll;  // the chance of each
};

const Hands& hands();

// Turns chances of what is kept into chances of the hand that it is then rolled into.
using Chances = std::array<double, kKeeps>;
void roll_the_rest(Chances& chances);

}  // namespace alea::exact::yahtzee
