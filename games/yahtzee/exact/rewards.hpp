// A metric as a sum over the entries that a game makes.
#pragma once

#include <vector>

#include "alea/exact/games/yahtzee/scoring.hpp"

namespace alea::exact::yahtzee {

struct Rewards {
  double for_bonuses(const Effect& effect) const {
    return (effect.upper_bonus ? upper_bonus : 0) + (effect.yahtzee_bonus ? yahtzee_bonus : 0);
  }
  Rewards times(double factor) const;

  std::vector<double> entries;
  double upper_bonus = 0;
  double yahtzee_bonus = 0;
};

inline Metric score_metric() { return {.name = "score", .variable = Yahtzee::kScore}; }
Rewards score_rewards(const Scoring& scoring);

// Whether the metric is the mean of a sum of rewards. The others are the spread of the score, and
// the chances of some total of the score or of the Yahtzee bonuses.
bool is_additive(const Metric& metric);
// Why the best play is found for no other.
inline constexpr const char* kNotAdditive =
    "the best play for it depends on a running total, which the solver does not keep";

// Those that make the metric, or else the total that it is a chance or the spread of.
Rewards rewards_of(const Scoring& scoring, const Metric& metric);

// What of them a scorecard with this score holds. It does not tell of Yahtzee bonuses.
int rewards_so_far(const Scoring& scoring, const Metric& metric, const Scorecard& card, int score);

}  // namespace alea::exact::yahtzee
