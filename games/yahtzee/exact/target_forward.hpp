// The outcomes of a whole game that is played for a target.
#pragma once

#include <map>

#include "games/yahtzee/exact/forward.hpp"
#include "games/yahtzee/exact/target.hpp"

namespace alea::exact::yahtzee {

// `values` must be solved from the start of the game. Throws TooLarge if the effort is exceeded.
Outcomes forward_pass(const TargetValues& values, int target, const Effort& effort);

struct TargetOutcomes : Outcomes {
  std::map<int, Pmf> scores_by_total;
};

// The same, with another total followed beside the score in place of the Yahtzee bonuses.
TargetOutcomes forward_pass(const TargetValues& values, int target, const Total& total,
                            const Effort& effort);

}  // namespace alea::exact::yahtzee
