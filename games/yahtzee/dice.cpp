#include "games/yahtzee/dice.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace alea::yahtzee {
namespace {

// A turn tends to keep collecting one face. Sorting hands by their commonest face, with two-pair
// hands apart, makes it touch fewer cache lines.
std::pair<bool, int> locality_key(const Hand& dice) {
  const auto count = [&](int face) { return std::ranges::count(dice, face); };
  const auto paired = std::ranges::count(dice, 2, count);
  return {paired == 4, std::ranges::max(dice, {}, count)};
}

struct Numbering {
  Numbering() {
    for (int rank = 0; rank < kKeeps; ++rank) dice.push_back(index.hand(rank));
    std::ranges::stable_sort(std::span(dice).last(kHands), {}, locality_key);
    for (int number = 0; number < kKeeps; ++number) numbers[index.number(dice[number])] = number;
  }

  HandIndex index{kDice, kFaces};
  std::vector<Hand> dice;
  std::array<int, kKeeps> numbers{};
};

const Numbering& numbering() {
  static const Numbering made;
  return made;
}

}  // namespace

const Hand& dice_numbered(int number) { return numbering().dice[number]; }

int number_of(const Hand& dice) { return numbering().numbers[numbering().index.number(dice)]; }

}  // namespace alea::yahtzee
