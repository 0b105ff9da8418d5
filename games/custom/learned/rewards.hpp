// What each seat of a learned player plays for: the same as `optimal`, wherever that is defined.
#pragma once

#include <string>
#include <vector>

#include "games/custom/custom.hpp"

namespace alea::learning {

class Rewards {
 public:
  // The game must have a reward metric.
  explicit Rewards(const CustomGame& game);

  // Whether the reward is for winning: 1 for the winner, and an equal share for a draw.
  bool is_chance() const { return is_win_; }

  // For what a step has recorded. A higher reward is better.
  double of(const Record& record, bool ends, int seat) const;

  // A seat's reward as it is shown to people, and its name, such as "win[2] + draw/2".
  double shown(double reward, int seat) const { return 0 + (sign_of(seat) * reward); }
  std::string name(int seat) const;

 private:
  double sign_of(int seat) const;

  Scores scores_;
  bool is_win_;
  double unit_ = 1;
  std::vector<int> variables_;  // by seat
};

}  // namespace alea::learning
