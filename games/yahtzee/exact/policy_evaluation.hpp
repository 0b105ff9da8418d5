// Policy evaluation: the value of each option in one situation, if a given policy plays on from it.
#pragma once

#include <span>
#include <vector>

#include "core/explanation.hpp"
#include "games/yahtzee/exact/forward.hpp"

namespace alea::exact::yahtzee {

class PolicyEvaluation {
 public:
  // Finds the scorecards that can follow, and how the policy ends a turn on each. Throws TooLarge
  // if they are too many.
  PolicyEvaluation(const Scoring& scoring, const YahtzeePolicy& policy, const Scorecard& card,
                   int rolls_left, std::span<const int> options);

  // A cell for each option. `so_far` is the metric's reward already earned.
  std::vector<Cell> values(const Metric& metric, int so_far) const;

 private:
  struct Block {
    std::vector<Scorecard> cards;
    std::vector<std::size_t> plays;            // by card: its place in `endings`
    std::vector<std::vector<Ending>> endings;  // the distinct distributions of a turn's entry
  };

  void record(const Occupancy& occupancy);

  const Scoring& scoring_;
  Scorecard start_;
  StateSpace states_;
  std::vector<std::vector<Ending>> options_;
  std::vector<Block> blocks_;  // by the open boxes
};

}  // namespace alea::exact::yahtzee
