#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "alea/model/die.hpp"
#include "alea/model/hand.hpp"

namespace alea::sim {

// Rolls the dice that a hand lacks. A roll spends the draws that a full hand needs, however many
// dice were kept, so that two strategies meet the same draws.
class Roller {
 public:
  Roller(int dice, Die die) : dice_(dice), die_(std::move(die)), width_(die_.total_weight()) {
    while (per_draw_ < dice && std::uint64_t{width_} * die_.total_weight() <= kWidestDraw) {
      width_ *= die_.total_weight();
      ++per_draw_;
    }
  }

  std::uint32_t draw_width() const { return width_; }

  template <class Dice>
  void roll(Hand& hand, Dice& dice) const {
    for (int covered = 0; covered < dice_; covered += per_draw_) {
      if (covered > 0) dice.draw();
      for (int i = std::min(per_draw_, dice_ - hand.size()); i > 0; --i) hand.add(dice.roll(die_));
    }
  }

 private:
  // At most one word in 256 is rejected.
  static constexpr std::uint64_t kWidestDraw = 1U << 24U;

  int dice_;
  Die die_;
  std::uint32_t width_;
  int per_draw_ = 1;
};

}  // namespace alea::sim
