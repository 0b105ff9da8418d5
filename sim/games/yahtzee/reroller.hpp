// From the dice kept and the faces rolled to the new hand, in one lookup.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "alea/model/games/yahtzee/policy.hpp"
#include "alea/sim/dice.hpp"

namespace alea::sim::yahtzee {

using namespace alea::yahtzee;

class Reroller {
 public:
  Reroller();

  std::uint32_t draw_width() const { return rolls_[0].dice.outcomes; }

  template <class Dice>
  int roll(int kept, Dice& dice) const {
    const Roll& roll = rolls_[kept];
    return hands_[roll.first + dice.roll(roll.dice)];
  }

 private:
  struct Roll {
    Handful dice;
    std::uint16_t first;  // its place in `hands_`
  };

  std::array<Roll, kKeeps> rolls_{};
  std::vector<std::uint8_t> hands_;
};

}  // namespace alea::sim::yahtzee
