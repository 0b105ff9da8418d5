// The value of each keep in one situation.

#include <fmt/format.h>

#include <algorithm>

#include "exact/advice.hpp"
#include "games/keeping/exact/in_words.hpp"
#include "games/keeping/exact/values.hpp"
#include "games/keeping/keep_fields.hpp"
#include "games/yahtzee_attempt/exact/exact.hpp"

namespace alea::exact {
namespace {

std::vector<Cell> minus(std::vector<Cell> cells, double amount) {
  for (Cell& cell : cells) {
    if (auto* value = std::get_if<double>(&cell)) *value -= amount;
  }
  return cells;
}

// With unlimited rolls, an attempt succeeds if it ends.
std::vector<Cell> one_if_it_ends(std::vector<Cell> cells) {
  for (Cell& cell : cells) {
    if (std::holds_alternative<double>(cell)) cell = 1.0;
  }
  return cells;
}

}  // namespace

Explanation advise(const Attempt& game, const Setup& setup, const KeepPolicy& policy,
                   const Settings& at, const Objective& objective) {
  const Hand dice = read_dice(at, game.dice, game.die.sides());
  const KeepSituation situation{dice, read_rolls_left(at, game.rolls)};
  const TurnMdp turn(turn_of(game));
  const BestPlay best = turn.optimiser().optimise(attempt_payoff);
  const auto options = turn.ranked_options(situation, best);
  if (options.empty()) {
    at.refuse("dice",
              fmt::format("there is no choice with {}: it is the goal, or cannot be rolled; "
                          "give other dice",
                          to_string(dice)));
  }
  const bool limited = game.rolls != kUnlimited;
  Section section{
      .title = title_of(situation),
      .text = "Each keep is valued by the best play after it.",
      .columns = {"keep", "success", "further rolls", setup.players[0].name + " plays it"}};
  const int rolls_made = limited ? game.rolls - situation.rolls_left : 0;
  for (const auto& [keep, node, edge] : options) {
    const ValueTuple& value = best.values[node];
    section.rows.push_back({to_string(dice.only(keep)), limited ? value[kForSuccess] : 1.0,
                            -value[kForFewRolls] - rolls_made,
                            probability_cell(policy, situation, keep)});
  }

  const KeepValues values(turn_of(game), turn, policy, situation, options);
  const std::vector<Metric> metrics = game.measures().metrics;
  const auto own = [&](const char* id) {
    return values.own(*std::ranges::find(metrics, id, &Metric::id));
  };
  add_own_play(section, "success",
               [&] { return limited ? own("success") : one_if_it_ends(own("rolls")); });
  add_own_play(section, "further rolls",
               [&] { return minus(own("rolls"), limited ? rolls_made : 1); });
  if (objective.is_default) return {section};
  if (!limited && objective.metric.variable == Attempt::kRolls)
    add_sentence(section,
                 fmt::format("For {}, these dice count as the first roll.", objective.metric.id()));
  values.add_to(section, objective);
  return {section};
}

}  // namespace alea::exact
