#include "games/yahtzee/exact/exact.hpp"

#include <fmt/format.h>

#include "exact/distributions.hpp"
#include "games/yahtzee/exact/forward.hpp"
#include "games/yahtzee/exact/joint.hpp"
#include "games/yahtzee/exact/optimal.hpp"
#include "games/yahtzee/exact/target_forward.hpp"
#include "games/yahtzee/exact/target_turn.hpp"

namespace alea::exact {
namespace yahtzee {
namespace {

std::vector<Number> numbers_of(const Pmf& pmf) {
  std::vector<Number> numbers(pmf.least);
  for (const double chance : pmf.chances) {
    numbers.push_back(chance > 0 ? Number::floating(chance) : Number());
  }
  return numbers;
}

Distributions distributions_of(const Outcomes& outcomes, const Scoring& scoring,
                               const Measures& measures) {
  const Yahtzee& game = scoring.game;
  Distributions distributions{std::vector<Distribution>(measures.variables.size()),
                              outcomes.tolerance};
  const auto set = [&](int variable, const Pmf& pmf) {
    distributions.of[variable] = distribution_of(numbers_of(pmf), measures.variables[variable]);
    return distributions.of[variable].mean;
  };
  Number mean = set(Yahtzee::kUpperBonus, outcomes.upper_bonus) * game.upper_bonus;
  mean += set(Yahtzee::kYahtzeeBonuses, outcomes.yahtzee_bonuses) * game.yahtzee_bonus;
  for (int box = 0; box < game.box_count(); ++box) {
    mean += set(Yahtzee::kBoxPoints + box, points_in_box(box, scoring, outcomes));
  }
  distributions.of[Yahtzee::kScore].mean = mean;
  if (outcomes.scores) {
    set(Yahtzee::kScore, *outcomes.scores);
    distributions.of[Yahtzee::kScoreSquared] = distribution_of_square(numbers_of(*outcomes.scores));
  }
  return distributions;
}

Solution solution_without_scores(Measures measures, const Distributions& distributions,
                                 const Effort& effort) {
  std::erase_if(measures.metrics, [](const Metric& metric) {
    return metric.variable <= Yahtzee::kScoreSquared && metric.kind != MetricKind::mean;
  });
  measures.variables[Yahtzee::kScore].bins = 0;
  Solution solution = solution_of(measures, distributions, effort);
  solution.metrics.at("score").variance.reset();
  solution.left_out = "the distribution of the score";
  return solution;
}

Solution target_solution(const TargetValues& values, int target, const Measures& measures,
                         const Effort& effort) {
  const Scoring& scoring = values.scoring();
  try {
    return solution_of(measures,
                       distributions_of(forward_pass(values, target, effort), scoring, measures),
                       effort);
  } catch (const TooLarge&) {
    const float chance =
        values.row({.open = scoring.game.in_play}).chance(target - scoring.points_at_start());
    return {.metrics = {{fmt::format("score[>={}]", target),
                         {.value = std::min(1.0F, chance), .tolerance = TargetValues::kTolerance}}},
            .left_out = "all but the chance of the target"};
  }
}

}  // namespace
}  // namespace yahtzee

YahtzeePolicy policy_from(const yahtzee::Scorecard& start, int score, const Yahtzee& game,
                          const Strategy& strategy) {
  const yahtzee::Scoring scoring(game);
  if (game.target) {
    const auto values =
        std::make_shared<const yahtzee::TargetValues>(game, start, *game.target - score);
    return {.planner = planner_for(values, *game.target), .target = values};
  }
  if (strategy.kind == "optimal") return optimal_policy(scoring, start);
  if (strategy.kind == "greedy") return {.table = greedy_table(scoring, start)};
  if (strategy.kind == "random") return {.callback = yahtzee::random_policy()};
  YahtzeePolicy policy;
  policy.callback = yahtzee::scripted_policy(
      game, strategy, [&] { return policy.fallback.emplace(greedy_table(scoring, start)); });
  return policy;
}

YahtzeePolicy policies(const Yahtzee& game, const Setup& setup) {
  const int at_start = yahtzee::Scoring(game).points_at_start();
  YahtzeePolicy policy = policy_from({.open = game.in_play}, at_start, game, setup.players[0]);
  if (game.target && *game.target > at_start + policy.target->most_to_come()) {
    setup.players[0].settings.refuse(
        "score",
        fmt::format(
            "'score' must be at most {}, since no game under these rules scores more; found {}",
            at_start + policy.target->most_to_come(), *game.target));
  }
  return policy;
}

Digest digest_of(const YahtzeePolicy& policy) {
  if (policy.target) return policy.target->digest();
  const auto& solved = policy.table ? policy.table : policy.fallback;
  return solved ? Digest().add_all(solved->cells.items()) : Digest();
}

Solution solve(const Yahtzee& game, const YahtzeePolicy& policy, const Measures& measures,
               const Effort& effort) {
  if (game.target) return yahtzee::target_solution(*policy.target, *game.target, measures, effort);
  const yahtzee::Scoring scoring(game);
  try {
    const yahtzee::Outcomes outcomes = forward_pass(scoring, policy, {effort});
    const Distributions distributions = yahtzee::distributions_of(outcomes, scoring, measures);
    if (outcomes.scores) return solution_of(measures, distributions, effort);
    return yahtzee::solution_without_scores(measures, distributions, effort);
  } catch (const TooLarge&) {
    if (!policy.mean_score) throw;
    return {.metrics = {{"score", {.value = scoring.points_at_start() + *policy.mean_score}}},
            .left_out = "all but the mean score"};
  }
}

std::unique_ptr<JointSolver> joint_solver(const Yahtzee& game, const YahtzeePolicy& policy,
                                          const Measures& /*measures*/, const Effort& effort) {
  return yahtzee::joint_solver(game, policy, effort);
}

}  // namespace alea::exact
