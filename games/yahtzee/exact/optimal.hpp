// The optimal and greedy policies, from a given scorecard to the end of the game.
#pragma once

#include "games/yahtzee/exact/backup.hpp"

namespace alea::exact::yahtzee {

// The optimal value function, without the policy.
ValueFunction optimal_values(const Scoring& scoring, const Scorecard& start, Rewards rewards);

// Its `mean_score` leaves out what the scorecard already holds.
YahtzeePolicy optimal_policy(const Scoring& scoring, const Scorecard& start);

ChoiceTable greedy_table(const Scoring& scoring, const Scorecard& start);

}  // namespace alea::exact::yahtzee
