#include "alea/exact/games/yahtzee.hpp"

#include "alea/exact/games/yahtzee/best.hpp"
#include "alea/exact/games/yahtzee/course.hpp"
#include "alea/exact/laws.hpp"

namespace alea::exact {
namespace yahtzee {
namespace {

std::vector<Number> numbers_of(const Spread& spread) {
  std::vector<Number> numbers(spread.least);
  for (const double chance : spread.chances) {
    numbers.push_back(chance > 0 ? Number::floating(chance) : Number());
  }
  return numbers;
}

Spread points_in_box(int box, const Scoring& scoring, const Course& course) {
  Spread points{.chances = std::vector<double>(scoring.game.most_points(box) + 1)};
  for (const std::vector<double>& chances : course.entries) {
    for (int e = scoring.first_entry(box); e < scoring.first_entry(box + 1); ++e) {
      points.chances[scoring.entries()[e].points] += chances[e];
    }
  }
  return points;
}

Laws laws_of(const Course& course, const Scoring& scoring, const Measures& measures) {
  const Yahtzee& game = scoring.game;
  Laws laws{std::vector<Law>(measures.variables.size())};
  const auto set = [&](int variable, const Spread& spread) {
    laws.of[variable] = law_of(numbers_of(spread), measures.variables[variable]);
    return laws.of[variable].mean;
  };
  Number mean = set(Yahtzee::kUpperBonus, course.upper_bonus) * game.upper_bonus;
  mean += set(Yahtzee::kYahtzeeBonuses, course.yahtzee_bonuses) * game.yahtzee_bonus;
  for (int box = 0; box < game.box_count(); ++box) {
    mean += set(Yahtzee::kBoxPoints + box, points_in_box(box, scoring, course));
  }
  laws.of[Yahtzee::kScore].mean = mean;
  if (course.scores) {
    set(Yahtzee::kScore, *course.scores);
    laws.of[Yahtzee::kScoreSquared] = law_of_square(numbers_of(*course.scores));
  }
  return laws;
}

Solution solution_without_scores(Measures measures, const Laws& laws, const Effort& effort) {
  std::erase_if(measures.metrics, [](const Metric& metric) {
    return metric.variable <= Yahtzee::kScoreSquared && metric.kind != MetricKind::mean;
  });
  measures.variables[Yahtzee::kScore].bins = 0;
  Solution solution = solution_of(measures, laws, effort);
  solution.metrics.at("score").variance.reset();
  return solution;
}

Solution solve_game(const Scoring& scoring, const YahtzeePolicy& policy, const Measures& measures,
                    const Effort& effort) {
  try {
    const Course course = follow(scoring, policy, {effort});
    const Laws laws = laws_of(course, scoring, measures);
    if (course.scores) return solution_of(measures, laws, effort);
    Solution solution = solution_without_scores(measures, laws, effort);
    solution.left_out = "the distribution of the score";
    return solution;
  } catch (const TooLarge&) {
    if (!policy.mean_score) throw;
    return {.metrics = {{"score", {.value = scoring.points_at_start() + *policy.mean_score}}},
            .left_out = "all but the mean score"};
  }
}

}  // namespace
}  // namespace yahtzee

YahtzeePolicy policy_from(const yahtzee::Scorecard& start, const Yahtzee& game,
                          const Strategy& strategy) {
  const yahtzee::Scoring scoring(game);
  if (strategy.kind == "optimal") return optimal_policy(scoring, start);
  if (strategy.kind == "greedy") return {.table = greedy_table(scoring, start)};
  if (strategy.kind == "random") return {.asked = yahtzee::random_policy()};
  YahtzeePolicy policy;
  policy.asked = yahtzee::scripted_policy(
      game, strategy, [&] { return policy.fallback.emplace(greedy_table(scoring, start)); });
  return policy;
}

YahtzeePolicy policies(const Yahtzee& game, const Setup& setup) {
  return policy_from({.open = game.in_play}, game, setup.players[0]);
}

Digest digest_of(const YahtzeePolicy& policy) {
  const auto& solved = policy.table ? policy.table : policy.fallback;
  return solved ? Digest().add_all(solved->cells.items()) : Digest();
}

Solution solve(const Yahtzee& game, const YahtzeePolicy& policy, const Measures& measures,
               const Effort& effort) {
  return yahtzee::solve_game(yahtzee::Scoring(game), policy, measures, effort);
}

}  // namespace alea::exact
