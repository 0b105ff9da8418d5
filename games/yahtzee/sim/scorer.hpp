// The simulator's scoring, from the sorted dice. The solver scores independently, as a cross-check.
#pragma once

#include <array>
#include <cstdint>

#include "games/yahtzee/policy.hpp"

namespace alea::sim::yahtzee {

using namespace alea::yahtzee;

class Scorer {
 public:
  explicit Scorer(const Yahtzee& game);

  bool is_five_alike(int hand) const { return hands_[hand].yahtzee_face != 0; }
  int ordinary_points(int hand, int box) const { return hands_[hand].points[box]; }

  // kBarred if the hand may not go in that box.
  int points(int hand, BoxSet open, int box) const {
    if (!has(open, box)) return kBarred;
    if (is_five_alike(hand) && !has(open, yahtzee_box_))
      return points_as_extra_yahtzee(hand, open, box);
    return ordinary_points(hand, box);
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
