// Look-up tables between hands and their parts, indexed by the numbers of dice.hpp.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/yahtzee/policy.hpp"

namespace alea::exact::yahtzee {

using namespace alea::yahtzee;

// How many dice show each face, from the ones up.
using Counts = std::array<int, kFaces>;

struct Hands {
  std::array<Counts, kKeeps> counts;
  std::array<std::array<std::uint16_t, kFaces>, kParts> with_one_more;
  std::array<std::vector<std::uint16_t>, kKeeps> with_one_less;
  std::array<std::array<std::uint16_t, kSubsets>, kHands> kept;  // by the subset
  // Each hand's distinct keeps, sorted by size and then lexicographically.
  std::array<std::vector<std::uint16_t>, kHands> keeps;
  std::array<double, kHands> first_roll;  // the chance of each
};

const Hands& hands();

// Turns a distribution over keeps into the distribution over hands after the next roll.
using Chances = std::array<double, kKeeps>;
void roll_the_rest(Chances& chances);

}  // namespace alea::exact::yahtzee
