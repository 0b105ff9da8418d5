#include "alea/exact/games/yahtzee/rewards.hpp"

#include "alea/exact/valuation.hpp"

namespace alea::exact::yahtzee {

Rewards Rewards::times(double factor) const {
  Rewards scaled = {entries, factor * upper_bonus, factor * yahtzee_bonus};
  for (double& reward : scaled.entries) reward *= factor;
  return scaled;
}

Rewards score_rewards(const Scoring& scoring) {
  Rewards rewards = {.upper_bonus = 1.0 * scoring.game.upper_bonus,
                     .yahtzee_bonus = 1.0 * scoring.game.yahtzee_bonus};
  for (const Entry& entry : scoring.entries()) rewards.entries.push_back(entry.points);
  return rewards;
}

bool is_additive(const Metric& metric) {
  return metric.kind == MetricKind::mean || metric.variable == Yahtzee::kUpperBonus ||
         metric.variable >= Yahtzee::kBoxPoints;
}

Rewards rewards_of(const Scoring& scoring, const Metric& metric) {
  if (metric.variable <= Yahtzee::kScoreSquared) return score_rewards(scoring);
  Rewards rewards = {.upper_bonus = metric.variable == Yahtzee::kUpperBonus ? 1.0 : 0,
                     .yahtzee_bonus = metric.variable == Yahtzee::kYahtzeeBonuses ? 1.0 : 0};
  for (const Entry& entry : scoring.entries()) {
    const bool counts = metric.variable == Yahtzee::kBoxPoints + entry.box;
    rewards.entries.push_back(counts ? final_value(metric, entry.points) : 0);
  }
  return rewards;
}

int rewards_so_far(const Scoring& scoring, const Metric& metric, const Scorecard& card, int score) {
  if (metric.variable <= Yahtzee::kScoreSquared) return score;
  return int{metric.variable == Yahtzee::kUpperBonus && scoring.has_upper_bonus(card)};
}

}  // namespace alea::exact::yahtzee
