// The choices of one turn for a target, in eight states side by side.
#pragma once

#include <span>

#include "games/yahtzee/exact/passes.hpp"
#include "games/yahtzee/exact/target.hpp"

namespace alea::exact::yahtzee {

// A decided state is played for the mean score. Among boxes with equal chances, the one with the
// highest mean is taken; among keeps, the one with the most dice.
class TargetTurn {
 public:
  // For scorecards with any of these boxes open.
  TargetTurn(const TargetValues& values, BoxSet boxes);

  // Puts a state in a lane.
  void set(std::size_t lane, const Scorecard& card,
           std::span<const TargetValues::Successor> successors, int need);

  void plan(TurnPlans& plans);

 private:
  void choose_boxes();
  void choose_keeps();

  const TargetValues& values_;
  BoxSet boxes_;
  Lists offers_;
  std::array<BoxSet, kLanes> open_{};
  KeepLanes entries_;
  KeepLanes best_;
};

// The number of the dice kept or, with no rolls left, of the entry.
int target_choice(const TargetValues& values, const Scorecard& card, int need, int hand,
                  int rolls_left);

// `target` is the final score.
Planner planner_for(const std::shared_ptr<const TargetValues>& values, int target);

}  // namespace alea::exact::yahtzee
