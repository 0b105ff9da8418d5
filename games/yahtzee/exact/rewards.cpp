#include "games/yahtzee/exact/rewards.hpp"

#include "exact/valuation.hpp"

namespace alea::exact::yahtzee {

bool is_additive(const Metric& metric) {
  return metric.kind == MetricKind::mean || metric.variable == Yahtzee::kUpperBonus ||
         metric.variable >= Yahtzee::kBoxPoints;
}

Rewards rewards_of(const Scoring& scoring, const Metric& metric, double sign) {
  const bool is_score = metric.variable <= Yahtzee::kScoreSquared;
  // A part of the game is worth its points towards the score, and `own` towards its own variable.
  const auto reward = [&](int variable, int points, double own) {
    if (is_score) return sign * points;
    return sign * (metric.variable == variable ? own : 0);
  };
  Rewards rewards = {
      .upper_bonus = reward(Yahtzee::kUpperBonus, scoring.game.upper_bonus, 1),
      .yahtzee_bonus = reward(Yahtzee::kYahtzeeBonuses, scoring.game.yahtzee_bonus, 1)};
  for (const Entry& entry : scoring.entries()) {
    rewards.entries.push_back(
        reward(Yahtzee::kBoxPoints + entry.box, entry.points, final_value(metric, entry.points)));
  }
  return rewards;
}

int rewards_so_far(const Scoring& scoring, const Metric& metric, const Scorecard& card, int score) {
  if (metric.variable <= Yahtzee::kScoreSquared) return score;
  return int{metric.variable == Yahtzee::kUpperBonus && scoring.has_upper_bonus(card)};
}

}  // namespace alea::exact::yahtzee
