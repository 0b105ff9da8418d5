// What dice score, as a player would work it out. The solver has a scoring of its own.
#pragma once

#include <array>
#include <cstdint>

#include "alea/model/games/yahtzee/policy.hpp"

namespace alea::sim::yahtzee {

using namespace alea::yahtzee;

class Scorer {
 public:
  explicit Scorer(const Yahtzee& game);

  bool is_extra_yahtzee(int hand, BoxSet open) const {
    return hands_[hand].yahtzee_face != 0 && !has(open, yahtzee_box_);
  }

  // Or kBarred.
  int points(int hand, BoxSet open, int box) const {
    if (!has(open, box)) return kBarred;
    if (is_extra_yahtzee(hand, open)) return points_as_extra_yahtzee(hand, open, box);
    return hands_[hand].points[box];
  }

  Points all_points(int hand, BoxSet open) const;

 private:
  struct Scored {
    std::array<std::uint8_t, kMostBoxes> points;
    std::uint8_t yahtzee_face;  // 0 unless all five are alike
  };

  int points_as_extra_yahtzee(int hand, BoxSet open, int box) const;

  std::array<Scored, kHands> hands_{};
  std::vector<Box> boxes_;
  int yahtzee_box_;
  Yahtzee::Joker joker_;
};

}  // namespace alea::sim::yahtzee
