// From a hand, the dice kept and the faces rolled to the new hand, by looking it up.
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

  std::uint32_t draw_width() const { return rolled_[0].outcomes; }

  template <class Dice>
  int roll_all(Dice& dice) const {
    return hands_[dice.roll(rolled_[0])];
  }

  template <class Dice>
  int roll(int hand, int subset, Dice& dice) const {
    return hands_[first_[hand][subset] + dice.roll(rolled_[subset])];
  }

 private:
  std::array<Handful, kSubsets> rolled_{};
  std::array<std::array<std::uint16_t, kSubsets>, kHands> first_{};  // places in `hands_`
  std::vector<std::uint8_t> hands_;  // for each keep in turn, by the outcome of the rest
};

}  // namespace alea::sim::yahtzee
