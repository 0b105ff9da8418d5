// A metric expressed as rewards for the entries and bonuses of a game.
#pragma once

#include <vector>

#include "games/yahtzee/exact/scoring.hpp"

namespace alea::exact::yahtzee {

struct Rewards {
  double for_bonuses(const Effect& effect) const {
    return (effect.upper_bonus ? upper_bonus : 0) + (effect.yahtzee_bonus ? yahtzee_bonus : 0);
  }

  std::vector<double> entries;
  double upper_bonus = 0;
  double yahtzee_bonus = 0;
};

inline Metric score_metric() { return {.name = "score", .variable = Yahtzee::kScore}; }

// Whether the metric is the mean of a sum of rewards. The exceptions are the score's standard
// deviation, and the probabilities of a given score or number of Yahtzee bonuses.
bool is_additive(const Metric& metric);
// Why only additive metrics can be optimised.
inline constexpr const char* kNotAdditive =
    "the best play for it depends on a running total, which only `target` and `explain --at` keep, "
    "for a chance such as score[>=250]";

// The rewards that sum to the metric or, if it is not additive, to its underlying total.
// Each is multiplied by `sign`.
Rewards rewards_of(const Scoring& scoring, const Metric& metric, double sign = 1);

// The reward already earned on a scorecard with this score. Past Yahtzee bonuses are not known, and
// count as 0.
int rewards_so_far(const Scoring& scoring, const Metric& metric, const Scorecard& card, int score);

}  // namespace alea::exact::yahtzee
