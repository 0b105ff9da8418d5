// What each keep in one situation is worth.

#include <fmt/format.h>

#include "alea/exact/games/attempt.hpp"
#include "alea/exact/games/keeping/in_words.hpp"
#include "alea/model/keep_fields.hpp"

namespace alea::exact {

Explanation advise(const Attempt& game, const Setup& setup, const KeepPolicy& policy,
                   const Settings& at) {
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
  for (const auto& [keep, node] : options) {
    const Worth& worth = best.worth[node];
    section.rows.push_back({to_string(dice.only(keep)), limited ? worth[kForSuccess] : 1.0,
                            -worth[kForFewRolls] - rolls_made, how_often(policy, situation, keep)});
  }
  return {section};
}

}  // namespace alea::exact
