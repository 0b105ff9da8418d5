// The solved strategies, from some scorecard to the end of the game.
#pragma once

#include "alea/exact/games/yahtzee/weigher.hpp"

namespace alea::exact::yahtzee {

// The values of the best play, without its choices.
Prospects best_prospects(const Scoring& scoring, const Scorecard& start, Rewards rewards);

// Its `mean_score` leaves out what the scorecard already holds.
YahtzeePolicy optimal_policy(const Scoring& scoring, const Scorecard& start);

ChoiceTable greedy_table(const Scoring& scoring, const Scorecard& start);

}  // namespace alea::exact::yahtzee
