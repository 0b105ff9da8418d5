// Ranks the keeps in one situation of a duel.

#include <fmt/format.h>

#include "alea/exact/games/duel.hpp"
#include "alea/exact/games/duel/match.hpp"
#include "alea/exact/games/keeping/in_words.hpp"
#include "alea/model/keep_fields.hpp"

namespace alea::exact {
namespace {

struct Moment {
  Standing at;  // as the player to move sees it
  int target;
  int seat;
};

Moment read_moment(const Duel& game, const Settings& fields) {
  const Standing at = {fields.whole("round"), fields.whole("lead")};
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
                     const KeepSituation& situation) {
  const OpenTurn turn(turn_of(game));
  const BestPlay best = turn.optimiser().optimise(sum_payoff);
  const Player player(game, policy, {});
  Section section{.title = title_of(situation),
                  .text = "Each keep is valued by the best play after it.",
                  .columns = {"keep", "mean sum", name + " plays it"}};
  for (const auto& [keep, node] : turn.ranked_options(situation, best)) {
    section.rows.push_back({to_string(situation.dice.only(keep)), best.worth[node][0],
                            how_often(player.turn_policy({1, 0}, 0), situation, keep)});
  }
  return section;
}

// The player's score in the match after it wins, draws or loses the round.
std::array<double, 3> scores_after(const Duel& game, const std::array<DuelPolicy, 2>& policies,
                                   const Moment& moment) {
  std::array<Player, 2> players = players_of(game, policies);
  std::array<double, 3> scores{};
  match_odds(game, players, {}, [&](int round, const std::function<Odds(int)>& odds) {
    for (int i = 0; i < 3 && round == moment.at.round + 1; ++i) {
      const int lead = moment.at.lead + 1 - i;
      const Odds own = moment.seat == 0 ? odds(lead) : odds(-lead).flipped();
      scores[i] = own.score();
    }
  });
  return scores;
}

// Counts the round's win, draw and loss as three aims.
Payoff round_outcome(const Moment& moment, Player& opponent) {
  return [&](const Record& record) -> Worth {
    if (record.empty()) return {};
    const auto sum = static_cast<int>(amount_of(record, Duel::kResult));
    if (moment.target != 0) {
      return {sum > moment.target ? 1.0 : 0, sum == moment.target ? 1.0 : 0,
              sum < moment.target ? 1.0 : 0};
    }
    const Odds reply = opponent.reply_to(moment.at.flipped(), sum);
    return {reply.loss.value(), reply.draw.value(), reply.win.value()};
  };
}

Section rank_for_match(const Duel& game, const Setup& setup,
                       const std::vector<DuelPolicy>& policies, const KeepSituation& situation,
                       const Moment& moment) {
  const auto [at, target, seat] = moment;
  const int other = 1 - seat;
  const RoundSolver solver(game);
  const SolvedMatch best_reply =
      solve_match(game, solver, Opponent{other, policies[other]}, seat == 0 ? at : at.flipped());
  const Stakes stakes = seat == 0 ? best_reply.stakes_asked : best_reply.stakes_asked.flipped();
  const std::array<double, 3> scores = scores_after(game, best_reply.policies, moment);

  Player opponent(game, policies[other], {});
  const Optimiser& optimiser = solver.turn().optimiser();
  const BestPlay best = optimiser.optimise(target != 0 ? RoundSolver::reply_payoff(stakes, target)
                                                       : solver.start_payoff(stakes, opponent, at));
  const std::vector<Worth> outcomes =
      optimiser.follow(best.choices, round_outcome(moment, opponent));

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
  for (const auto& [keep, node] : solver.turn().ranked_options(situation, best)) {
    const Worth& odds = outcomes[node];
    section.rows.push_back({to_string(situation.dice.only(keep)),
                            (odds[0] * scores[0]) + (odds[1] * scores[1]) + (odds[2] * scores[2]),
                            odds[0], odds[1], odds[2],
                            how_often(player.turn_policy(at, target), situation, keep)});
  }
  return section;
}

}  // namespace

Explanation advise(const Duel& game, const Setup& setup, const std::vector<DuelPolicy>& policies,
                   const Settings& at) {
  const Hand dice = read_dice(at, game.dice, game.sides);
  const KeepSituation situation{dice, read_rolls_left(at, game.rolls)};
  const Moment moment = read_moment(game, at);
  if (game.seats == 1) return {rank_for_sum(game, setup.players[0].name, policies[0], situation)};
  return {rank_for_match(game, setup, policies, situation, moment)};
}

}  // namespace alea::exact
