// The choices of one turn for a target, in eight states side by side.
#pragma once

#include <span>

#include "games/yahtzee/exact/passes.hpp"
#include "games/yahtzee/exact/target.hpp"

namespace alea::exact::yahtzee {

// A decided state is played for the mean score, which also breaks ties in the others.
class TargetTurn {
 public:
  // For scorecards with any of these boxes open.
  TargetTurn(const TargetValues& values, BoxSet boxes);

  using Successors = std::span<const TargetValues::Successor>;
  void set_lane(std::size_t lane, const Scorecard& card, Successors successors, int need);
  void set_lanes(const Scorecard& card, Successors successors, std::span<const int, kLanes> needs);

  // Each choice is a label, whose lowest bits are the number of the keep or of the entry.
  void plan(TurnPlans& plans);

 private:
  template <std::size_t kCount>
  void set(std::size_t first_lane, const Scorecard& card, Successors successors,
           std::span<const int, kCount> needs);
  void close_boxes(std::size_t lane, BoxSet open);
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
