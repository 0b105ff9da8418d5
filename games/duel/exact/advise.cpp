// Ranks the keeps in one situation of a duel.

#include <fmt/format.h>

#include "exact/advice.hpp"
#include "games/duel/exact/exact.hpp"
#include "games/duel/exact/match.hpp"
#include "games/duel/exact/match_values.hpp"
#include "games/keeping/exact/in_words.hpp"
#include "games/keeping/exact/values.hpp"
#include "games/keeping/keep_fields.hpp"

namespace alea::exact {
namespace {

struct DuelDecision {
  MatchState at;  // as the player to move sees it
  int target;
  int seat;
};

DuelDecision read_duel_decision(const Duel& game, const Settings& fields) {
  const MatchState at = {fields.whole("round"), fields.whole("lead")};
  const int target = fields.has("target") ? fields.whole("target") : 0;
  if (game.seats == 1 && (target != 0 || at.round != 1 || at.lead != 0)) {
    fields.refuse("target",
                  "a single turn has no target, round or lead; give only the dice and "
                  "the rolls left");
  }
  if (fields.has("rounds") && fields.whole("rounds") != game.rounds) {
    fields.refuse("rounds", fmt::format("this match has {}; change that with --set rules.rounds={}",
                                        counted(game.rounds, "round"), fields.whole("rounds")));
  }
  if (at.round > game.rounds) {
    fields.refuse("round",
                  fmt::format("'round' must be from 1 to {}; found {}", game.rounds, at.round));
  }
  if (std::abs(at.lead) >= at.round) {
    fields.refuse("lead", fmt::format("no lead of {} is possible in round {}; give the 'round' too",
                                      at.lead, at.round));
  }
  if (target != 0 && (target < game.dice || target > game.dice * game.sides)) {
    fields.refuse("target", fmt::format("'target' must be a sum from {} to {}; found {}", game.dice,
                                        game.dice * game.sides, target));
  }
  const int starter = game.seats == 1 ? 0 : starter_of(game, at.round);
  return {at, target, target == 0 ? starter : 1 - starter};
}

Section rank_for_sum(const Duel& game, const std::string& name, const DuelPolicy& policy,
                     const KeepSituation& situation, const Objective& objective) {
  const TurnMdp turn(turn_of(game));
  const BestPlay best = turn.optimiser().optimise(sum_payoff);
  const Player player(game, policy, {});
  Section section{.title = title_of(situation),
                  .text = "Each keep is valued by the best play after it.",
                  .columns = {"keep", "mean sum", name + " plays it"}};
  const auto options = turn.ranked_options(situation, best);
  for (const auto& [keep, node, edge] : options) {
    section.rows.push_back({to_string(situation.dice.only(keep)), best.values[node][0],
                            probability_cell(player.turn_policy({1, 0}, 0), situation, keep)});
  }
  const KeepValues values(turn_of(game), turn, player.turn_policy({1, 0}, 0), situation, options);
  add_own_play(section, "mean sum", [&] { return values.own(sum_payoff); });
  if (!objective.is_default) values.add_to(section, objective);
  return section;
}

void add_match_values(Section& section, const Duel& game, const std::vector<DuelPolicy>& policies,
                      const RoundSolver& solver, const KeepValues& values,
                      const DuelDecision& decision, const Objective& objective) {
  const int seat = decision.seat;
  std::array<Player, 2> players = players_of(game, policies);
  const auto payoff = [&](const ContinuationValues& after) {
    return turn_payoff(after, players[1 - seat], decision.at, decision.target);
  };
  const auto own = [&](const std::function<double(const Odds&)>& value) {
    return values.own(payoff(continuation_values(game, players, seat, decision.at, value)));
  };
  add_own_play(section, "match score", [&] { return own(std::bind_front(score_of, seat)); });
  if (objective.is_default) return;
  const OptionValues best = [&] {
    const MatchValues optimal(game, solver, players[1 - seat], seat, objective);
    return values.best(payoff(optimal.after(decision.at)), objective.sign(seat));
  };
  add_objective(section, objective, seat, best,
                [&] { return own(std::bind_front(match_value, objective.metric)); });
}

Section rank_for_match(const Duel& game, const Setup& setup,
                       const std::vector<DuelPolicy>& policies, const KeepSituation& situation,
                       const DuelDecision& decision, const Objective& objective) {
  const auto [at, target, seat] = decision;
  const int other = 1 - seat;
  const RoundSolver solver(game);
  const SolvedMatch best_reply =
      solve_match(game, solver, Opponent{other, policies[other]}, seat == 0 ? at : at.flipped());
  const Stakes stakes = seat == 0 ? best_reply.stakes_asked : best_reply.stakes_asked.flipped();
  std::array<Player, 2> responding = players_of(game, best_reply.policies);
  const ContinuationValues scores =
      continuation_values(game, responding, seat, at, std::bind_front(score_of, seat));

  Player opponent(game, policies[other], {});
  const Optimiser& optimiser = solver.turn().optimiser();
  const BestPlay best = optimiser.optimise(target != 0 ? RoundSolver::reply_payoff(stakes, target)
                                                       : solver.start_payoff(stakes, opponent, at));
  const std::vector<ValueTuple> outcomes =
      optimiser.follow(best.choices, round_outcome(opponent, at, target));

  const Player player(game, policies[seat], {});
  Section section{
      .title = fmt::format("{}, {}, in round {} of {} with a lead of {}", title_of(situation),
                           target != 0 ? fmt::format("{} to beat", target) : "starting", at.round,
                           game.rounds, at.lead),
      .text = fmt::format("Seat {} is to choose. Each keep is valued by the best play after it "
                          "against {}.",
                          seat + 1, setup.players[other].name),
      .columns = {"keep", "match score", "wins round", "draws", "loses",
                  setup.players[seat].name + " plays it"}};
  const auto options = solver.turn().ranked_options(situation, best);
  for (const auto& [keep, node, edge] : options) {
    const ValueTuple& odds = outcomes[node];
    section.rows.push_back({to_string(situation.dice.only(keep)),
                            scores.value_of(odds[0], odds[1], odds[2]), odds[0], odds[1], odds[2],
                            probability_cell(player.turn_policy(at, target), situation, keep)});
  }
  const KeepValues values(turn_of(game), solver.turn(), player.turn_policy(at, target), situation,
                          options);
  add_match_values(section, game, policies, solver, values, decision, objective);
  return section;
}

}  // namespace

Explanation advise(const Duel& game, const Setup& setup, const std::vector<DuelPolicy>& policies,
                   const Settings& at, const Objective& objective) {
  const Hand dice = read_dice(at, game.dice, game.sides);
  const KeepSituation situation{dice, read_rolls_left(at, game.rolls)};
  const DuelDecision decision = read_duel_decision(game, at);
  if (game.seats == 1)
    return {rank_for_sum(game, setup.players[0].name, policies[0], situation, objective)};
  return {rank_for_match(game, setup, policies, situation, decision, objective)};
}

}  // namespace alea::exact
