// What each keep in one situation is worth.

#include <fmt/format.h>

#include <algorithm>

#include "alea/exact/advice.hpp"
#include "alea/exact/games/attempt.hpp"
#include "alea/exact/games/keeping/in_words.hpp"
#include "alea/exact/games/keeping/values.hpp"
#include "alea/model/keep_fields.hpp"

namespace alea::exact {
namespace {

std::vector<Cell> less_by(std::vector<Cell> cells, double amount) {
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
  const OpenTurn turn(turn_of(game));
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
    const Worth& worth = best.worth[node];
    section.rows.push_back({to_string(dice.only(keep)), limited ? worth[kForSuccess] : 1.0,
                            -worth[kForFewRolls] - rolls_made, how_often(policy, situation, keep)});
  }

  const KeepValues values(turn_of(game), turn, policy, situation, options);
  const std::vector<Metric> metrics = game.measures().metrics;
  const auto own = [&](const char* id) {
    return values.own(*std::ranges::find(metrics, id, &Metric::id));
  };
  add_own_play(section, "success",
               [&] { return limited ? own("success") : one_if_it_ends(own("rolls")); });
  add_own_play(section, "further rolls",
               [&] { return less_by(own("rolls"), limited ? rolls_made : 1); });
  if (objective.is_default) return {section};
  if (!limited && objective.metric.variable == Attempt::kRolls)
    add_sentence(section,
                 fmt::format("For {}, these dice count as the first roll.", objective.metric.id()));
  values.add_to(section, objective);
  return {section};
}

}  // namespace alea::exact
