// A Yahtzee strategy in tables: how it fills the scorecard, and where it loses points.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "exact/advice.hpp"
#include "exact/limits.hpp"
#include "exact/mistakes.hpp"
#include "games/yahtzee/exact/exact.hpp"
#include "games/yahtzee/exact/forward.hpp"
#include "games/yahtzee/exact/optimal.hpp"
#include "games/yahtzee/exact/target_forward.hpp"
#include "games/yahtzee/exact/target_turn.hpp"

namespace alea::exact {
namespace yahtzee {
namespace {

// The expected regret of the choices made in one block.
struct Regrets {
  Mistakes mistakes;
  double by_keeps = 0;
  double by_boxes = 0;
};

// Adds the regret of one state's choices at one stage.
void add_regrets(const Scoring& scoring, const Occupancy& occupancy, std::size_t index,
                 const Stage& stage, Regrets& regrets) {
  const std::size_t lane = index % kLanes;
  const Scorecard& card = occupancy.cards[index];
  const Move* made = nullptr;
  const std::function<Mistakes::Words()> words = [&] {
    const std::vector<int> options = options_at(scoring, card.open, made->hand, stage.rolls_left);
    const int best =
        std::ranges::max(options, {}, [&](int o) { return stage.options[o].at[lane]; });
    return Mistakes::Words{situation_text(scoring.game, made->hand, stage.rolls_left, card),
                           option_text(scoring, stage.rolls_left, made->option),
                           option_text(scoring, stage.rolls_left, best)};
  };
  for (const Move& move : (*occupancy.moves[index])[stage.rolls_left]) {
    const double best = stage.best[kParts + move.hand].at[lane];
    const double cost = best - stage.options[move.option].at[lane];
    if (cost <= kTie * std::abs(best)) continue;
    const double times = occupancy.chances[index] * move.chance;
    (stage.rolls_left > 0 ? regrets.by_keeps : regrets.by_boxes) += times * cost;
    made = &move;
    regrets.mistakes.add(times, cost, words);
  }
}

Section boxes_section(const Scoring& scoring, const Outcomes& outcomes, const std::string& title) {
  Section section{.title = title,
                  .columns = {"box", "mean points", "chance of a zero", "mean turn",
                              "chance it is first", "chance it is last"}};
  for (int box = 0; box < scoring.game.box_count(); ++box) {
    if (!has(scoring.game.in_play, box)) continue;
    double points = 0;
    double zero = 0;
    double mean_turn = 0;
    std::vector<double> filled(outcomes.entries.size());
    for (std::size_t turn = 0; turn < filled.size(); ++turn) {
      for (int e = scoring.first_entry(box); e < scoring.first_entry(box + 1); ++e) {
        const double chance = outcomes.entries[turn][e];
        filled[turn] += chance;
        points += chance * scoring.entries()[e].points;
        zero += scoring.entries()[e].points == 0 ? chance : 0;
      }
      mean_turn += filled[turn] * static_cast<double>(turn + 1);
    }
    section.rows.push_back(
        {scoring.game.boxes[box].name, points, zero, mean_turn, filled.front(), filled.back()});
  }
  return section;
}

// The mean reward of a turn's entry, given the chance of each.
double mean_reward(const Rewards& rewards, const std::vector<double>& chances) {
  return std::inner_product(chances.begin(), chances.end(), rewards.entries.begin(), 0.0);
}

// The mean of the rewards that a game earns.
double rewards_earned(const Rewards& rewards, const Outcomes& outcomes, bool starts_with_bonus) {
  double sum = (rewards.upper_bonus * (starts_with_bonus ? 0 : outcomes.upper_bonus.mean())) +
               (rewards.yahtzee_bonus * outcomes.yahtzee_bonuses.mean());
  for (const std::vector<double>& chances : outcomes.entries) sum += mean_reward(rewards, chances);
  return sum;
}

// The metric must be additive. `sign` is 1 to maximise it and -1 to minimise it.
Explanation metric_sections(const Scoring& scoring, const Setup& setup, const YahtzeePolicy& policy,
                            const Metric& metric, double sign) {
  const Strategy& strategy = setup.players[0];
  const Scorecard start = {.open = scoring.game.in_play};
  const ValueFunction values = optimal_values(scoring, start, rewards_of(scoring, metric, sign));
  std::vector<Regrets> by_block(start.open + 1);
  const auto count_regrets = [&](const Occupancy& occupancy) {
    const BoxSet open = occupancy.cards[0].open;
    const Backup backup(scoring, open, &values);
    in_lanes(occupancy.cards, [&](std::span<const Scorecard> cards, std::size_t first) {
      backup.evaluate(cards, [&](const Stage& stage) {
        for (std::size_t lane = 0; lane < cards.size(); ++lane) {
          add_regrets(scoring, occupancy, first + lane, stage, by_block[open]);
        }
      });
    });
  };
  const Outcomes outcomes =
      forward_pass(scoring, policy, {.scores = false, .watch = count_regrets});

  Section turns{.title = "Turn by turn",
                .text = fmt::format("What a choice loses{} is counted to the end of the game.",
                                    metric.id() == "score" ? "" : " in " + metric.id()),
                .columns = {"turn", "points in the box", "lost by keeps", "lost by boxes"}};
  Mistakes mistakes;
  for (std::size_t turn = 0; turn < outcomes.entries.size(); ++turn) {
    Regrets regrets;
    for (const BoxSet open : values.states.turns()[turn]) {
      regrets.mistakes.add(by_block[open].mistakes);
      regrets.by_keeps += by_block[open].by_keeps;
      regrets.by_boxes += by_block[open].by_boxes;
    }
    const double points = mean_reward(rewards_of(scoring, score_metric()), outcomes.entries[turn]);
    turns.rows.push_back({std::to_string(turn + 1), points, regrets.by_keeps, regrets.by_boxes});
    mistakes.add(regrets.mistakes);
  }
  const int at_start = rewards_so_far(scoring, metric, {}, scoring.points_at_start());
  const double own =
      rewards_earned(rewards_of(scoring, metric), outcomes, scoring.has_upper_bonus({}));
  return {
      boxes_section(scoring, outcomes, fmt::format("How {} fills the scorecard", strategy.name)),
      turns,
      mistakes.section(mistakes_title(setup),
                       {metric.id(), at_start + own, at_start + (sign * values.of(start))})};
}

Explanation objective_sections(const Objective& objective, const Scoring& scoring,
                               const Setup& setup, const YahtzeePolicy& policy) {
  std::string why_the_score;
  try {
    if (!is_additive(objective.metric)) throw InputError(kNotAdditive);
    require_direction(objective);
  } catch (const InputError& why) {
    why_the_score = other_metric_sentence("score", objective, why);
  }
  if (why_the_score.empty())
    return metric_sections(scoring, setup, policy, objective.metric, objective.sign(0));
  Explanation sections = metric_sections(scoring, setup, policy, score_metric(), 1);
  for (Section& costs : std::span(sections).last(2)) add_sentence(costs, why_the_score);
  return sections;
}

Explanation target_sections(const Scoring& scoring, const Setup& setup, const TargetValues& values,
                            int target) {
  const std::string& name = setup.players[0].name;
  const Outcomes outcomes = forward_pass(values, target, {});
  Section turns{.title = "Turn by turn", .columns = {"turn", "points in the box"}};
  for (const std::vector<double>& entries : outcomes.entries) {
    turns.rows.push_back({std::to_string(turns.rows.size() + 1),
                          mean_reward(rewards_of(scoring, score_metric()), entries)});
  }

  const std::string id = fmt::format("score[>={}]", target);
  Section totals{
      .title = fmt::format("What {} gains and loses against playing for the mean", name),
      .text = fmt::format(
          "It makes no mistakes in {}. Once that is certain or impossible, it plays for the mean.",
          id),
      .columns = {"strategy", id, "mean score"}};
  const auto add_totals = [&](const std::string& strategy, const std::optional<Pmf>& scores) {
    if (!scores) return;
    double reached = 0;
    for (int score = std::max(target, scores->least); score < scores->end(); ++score)
      reached += scores->chances[score - scores->least];
    totals.rows.push_back({strategy, reached, scores->mean()});
  };
  add_totals(name, outcomes.scores);
  add_totals(
      "optimal",
      forward_pass(scoring, optimal_policy(scoring, {.open = scoring.game.in_play}), {}).scores);
  return {boxes_section(scoring, outcomes, fmt::format("How {} fills the scorecard", name)), turns,
          totals};
}

// Nothing if it is random.
std::optional<int> first_choice(const Scoring& scoring, const YahtzeePolicy& policy, int hand) {
  const Scorecard start = {.open = scoring.game.in_play};
  const int rolls_left = scoring.game.rolls - 1;
  if (const auto target = scoring.game.target)
    return target_choice(*policy.target, start, *target - scoring.points_at_start(), hand,
                         rolls_left);
  const std::vector<Move> moves = TurnPlayer(scoring, policy).moves_at(start, hand, rolls_left);
  return moves.size() == 1 ? std::optional<int>(moves[0].option) : std::nullopt;
}

// The keep after the game's first roll, for one hand of each kind.
Section opening(const Scoring& scoring, const Strategy& strategy, const YahtzeePolicy& policy) {
  const std::array<Hand, 12> examples = {{{1, 2, 3, 5, 6},
                                          {1, 2, 3, 4, 6},
                                          {1, 1, 3, 5, 6},
                                          {1, 2, 5, 6, 6},
                                          {2, 3, 4, 4, 5},
                                          {1, 2, 3, 3, 4},
                                          {1, 1, 2, 2, 6},
                                          {2, 2, 5, 5, 6},
                                          {1, 1, 1, 5, 6},
                                          {1, 1, 1, 6, 6},
                                          {2, 2, 6, 6, 6},
                                          {2, 2, 2, 2, 6}}};
  Section section{
      .title = fmt::format("How {} opens", strategy.name),
      .text = fmt::format("It {}. Give --at any situation to rank its choices.", strategy.help),
      .columns = {"first roll", "it plays"}};
  if (strategy.kind == "script") section.text = "Give --at any situation to rank its choices.";
  for (const Hand& dice : examples) {
    const auto option = first_choice(scoring, policy, number_of(dice) - kParts);
    if (!option) return {section.title, section.text};
    section.rows.push_back(
        {to_string(dice), option_text(scoring, scoring.game.rolls - 1, *option)});
  }
  return section;
}

}  // namespace
}  // namespace yahtzee

Explanation explain(const Yahtzee& game, const Setup& setup, const YahtzeePolicy& policy,
                    const Objective& objective) {
  const yahtzee::Scoring scoring(game);
  const Strategy& strategy = setup.players[0];
  Explanation sections = {yahtzee::opening(scoring, strategy, policy)};
  try {
    std::ranges::copy(game.target
                          ? yahtzee::target_sections(scoring, setup, *policy.target, *game.target)
                          : yahtzee::objective_sections(objective, scoring, setup, policy),
                      std::back_inserter(sections));
  } catch (const TooLarge& error) {
    sections.push_back(too_large_section(mistakes_title(setup), error));
  }
  if (game.target && !objective.is_default) {
    add_sentence(
        sections.back(),
        fmt::format("No mistakes are measured in {} for a strategy that depends on the score.",
                    objective.metric.id()));
  }
  return sections;
}

}  // namespace alea::exact
