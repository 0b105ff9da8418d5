#include "games/duel/exact/odds.hpp"

#include <algorithm>

#include "exact/limits.hpp"

namespace alea::exact {

double steps_for_match_states(const Duel& game) {
  constexpr double kStepsPerMatchState = 40;
  return kStepsPerMatchState * game.rounds * (game.rounds + 2.0) / 2;
}

Odds round_odds(const Duel& game, std::array<Player, 2>& players, MatchState at) {
  if (starter_of(game, at.round) == 0) return players[0].start_against(players[1], at);
  return players[1].start_against(players[0], at.flipped()).flipped();
}

int starter_of(const Duel& game, int round) {
  const int starts_last_round =
      game.last_responder ? 1 - *game.last_responder : (game.rounds + 1) % 2;
  return (game.rounds - round) % 2 == 0 ? starts_last_round : 1 - starts_last_round;
}

int widest_lead(const Duel& game, int round) {
  return std::min(round - 1, game.rounds - round + 1);
}

Odds match_odds(const Duel& game, std::array<Player, 2>& players, const Effort& effort,
                const OddsObserver& observe) {
  require_steps(steps_for_match_states(game), effort, "play fewer rounds");
  const Number one = Number::one(effort.fractions);
  const Odds won{.win = one};
  const Odds lost{.loss = one};
  ByLead<Odds> after;
  after[0] = {.draw = one};
  const auto odds_after = [&](int lead) -> const Odds& {
    if (after.has(lead)) return after[lead];
    return lead > 0 ? won : lost;
  };
  if (observe) observe(game.rounds + 1, odds_after);
  for (int round = game.rounds; round >= 1; --round) {
    const int reach = widest_lead(game, round);
    ByLead<Odds> before(reach);
    for (int lead = -reach; lead <= reach; ++lead) {
      const Odds now = round_odds(game, players, {round, lead});
      for (const auto outcome : {&Odds::win, &Odds::draw, &Odds::loss}) {
        before[lead].*outcome = (now.win * odds_after(lead + 1).*outcome) +
                                (now.draw * odds_after(lead).*outcome) +
                                (now.loss * odds_after(lead - 1).*outcome);
      }
    }
    after = std::move(before);
    if (observe) observe(round, odds_after);
  }
  return after[0];
}

}  // namespace alea::exact
