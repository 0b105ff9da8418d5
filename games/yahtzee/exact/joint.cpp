// The forward pass follows one total. Several variables become one as the digits of a number, each
// with a radix of its own, since none can overflow into the next.

#include "games/yahtzee/exact/joint.hpp"

#include <numeric>

#include "exact/limits.hpp"
#include "games/yahtzee/exact/target_forward.hpp"

namespace alea::exact::yahtzee {
namespace {

struct Digit {
  int variable;
  int unit = 1;  // all its values are multiples of this
  int radix = 0;
  int weight = 0;

  int value_in(int total) const { return total / weight % radix * unit; }
};

int amount_in(int variable, const Entry& entry, const Effect& effect) {
  if (variable == Yahtzee::kScore) return entry.points + effect.bonus_points;
  if (variable == Yahtzee::kUpperBonus) return int{effect.upper_bonus};
  if (variable == Yahtzee::kYahtzeeBonuses) return int{effect.yahtzee_bonus};
  return variable == Yahtzee::kBoxPoints + entry.box ? entry.points : 0;
}

class YahtzeeOutcomes final : public JointSolver {
 public:
  YahtzeeOutcomes(const Yahtzee& game, const YahtzeePolicy& policy, const Effort& effort)
      : scoring_(game), policy_(policy), variables_(game.measures().variables), budget_{effort} {}

  JointDistribution of(std::span<const int> variables) override {
    if (scoring_.game.target)
      return variables.size() == 1 ? one_for_target(variables[0]) : several_for_target(variables);
    const std::vector<Digit> digits = digits_for(variables);
    const Outcomes outcomes =
        forward_pass(scoring_, policy_,
                     {.effort = {.most_steps = budget_.effort.most_steps - budget_.spent},
                      .total = total_of(digits)});
    budget_.spent += outcomes.steps;
    return joint_of(outcomes.scores.value_or(Pmf()), digits);
  }

 private:
  // The first variable is the highest digit. If that is the score, the totals have the fewest gaps.
  std::vector<Digit> digits_for(std::span<const int> variables) const {
    constexpr std::int64_t kLargestTotal = 1'000'000;
    std::vector<Digit> digits(variables.size());
    std::int64_t weight = 1;
    for (std::size_t i = variables.size(); i-- > 0;) {
      int unit = 0;
      for (const Entry& entry : scoring_.entries()) {
        if (Yahtzee::kBoxPoints + entry.box == variables[i]) unit = std::gcd(unit, entry.points);
      }
      unit = std::max(unit, 1);
      const std::int64_t radix = (variables_[variables[i]].most / unit) + 1;
      if (weight * radix > kLargestTotal) budget_.refuse_size();
      digits[i] = {variables[i], unit, static_cast<int>(radix), static_cast<int>(weight)};
      weight *= radix;
    }
    return digits;
  }

  Total total_of(const std::vector<Digit>& digits) const {
    Total total = {.step = [digits](const Entry& entry, const Effect& effect) {
      int sum = 0;
      for (const Digit& digit : digits)
        sum += digit.weight * (amount_in(digit.variable, entry, effect) / digit.unit);
      return sum;
    }};
    for (const Digit& digit : digits) {
      if (digit.variable == Yahtzee::kScore)
        total.at_start += digit.weight * scoring_.points_at_start();
      if (digit.variable == Yahtzee::kUpperBonus &&
          scoring_.has_upper_bonus({.open = scoring_.game.in_play}))
        total.at_start += digit.weight;
    }
    return total;
  }

  static JointDistribution joint_of(const Pmf& totals, std::span<const Digit> digits) {
    JointDistribution joint;
    std::vector<std::int64_t> outcome(digits.size());
    for (int total = totals.least; total < totals.end(); ++total) {
      std::ranges::transform(digits, outcome.begin(),
                             [&](const Digit& digit) { return digit.value_in(total); });
      joint.add(outcome, Number::floating(totals.chances[total - totals.least]));
    }
    return joint;
  }

  Pmf values_of(int variable, const Outcomes& outcomes) const {
    if (variable == Yahtzee::kScore) return outcomes.scores.value_or(Pmf());
    if (variable == Yahtzee::kUpperBonus) return outcomes.upper_bonus;
    if (variable == Yahtzee::kYahtzeeBonuses) return outcomes.yahtzee_bonuses;
    return points_in_box(variable - Yahtzee::kBoxPoints, scoring_, outcomes);
  }

  // That pass follows the score, which its states are made of, and gives the rest one by one.
  JointDistribution one_for_target(int variable) {
    if (!for_target_)
      for_target_ = forward_pass(*policy_.target, scoring_.game.target.value_or(0), budget_.effort);
    const Pmf values = values_of(variable, *for_target_);
    JointDistribution joint = joint_of(values, std::array{Digit{variable, 1, values.end(), 1}});
    joint.tolerance = for_target_->tolerance;
    return joint;
  }

  JointDistribution several_for_target(std::span<const int> variables) {
    std::vector<int> others(variables.begin(), variables.end());
    const auto score = std::ranges::find(others, Yahtzee::kScore) - others.begin();
    const bool has_score = std::erase(others, Yahtzee::kScore) > 0;
    const std::vector<Digit> digits = digits_for(others);
    const TargetOutcomes outcomes =
        forward_pass(*policy_.target, scoring_.game.target.value_or(0), total_of(digits),
                     {.most_steps = budget_.effort.most_steps - budget_.spent});
    budget_.spent += outcomes.steps;

    JointDistribution joint{.tolerance = outcomes.tolerance};
    for (const auto& [total, scores] : outcomes.scores_by_total) {
      std::vector<std::int64_t> outcome;
      outcome.reserve(variables.size());
      for (const Digit& digit : digits) outcome.push_back(digit.value_in(total));
      if (has_score) outcome.insert(outcome.begin() + score, 0);
      for (int points = scores.least; points < scores.end(); ++points) {
        if (has_score) outcome[score] = points;
        joint.add(outcome, Number::floating(scores.chances[points - scores.least]));
      }
    }
    return joint;
  }

  Scoring scoring_;
  const YahtzeePolicy& policy_;
  std::vector<Variable> variables_;
  StepBudget budget_;
  std::optional<Outcomes> for_target_;
};

}  // namespace

std::unique_ptr<JointSolver> joint_solver(const Yahtzee& game, const YahtzeePolicy& policy,
                                          const Effort& effort) {
  return std::make_unique<YahtzeeOutcomes>(game, policy, effort);
}

}  // namespace alea::exact::yahtzee
