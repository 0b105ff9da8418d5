// The value of a match to one seat, by round and by that seat's lead, in any of the duel's metrics.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "core/objective.hpp"
#include "games/duel/exact/odds.hpp"

namespace alea::exact {

// The value of a match, given the first seat's odds.
double score_of(int seat, const Odds& first_seat);
double match_value(const Metric& metric, const Odds& first_seat);

// The value of the match after a round is won, drawn or lost.
struct ContinuationValues {
  double value_of(double wins, double draws, double losses) const {
    return (wins * won) + (draws * drawn) + (losses * lost);
  }

  double won, drawn, lost;
};

// When both players follow their policies. `value` maps the first seat's match odds to a value.
ContinuationValues continuation_values(const Duel& game, std::array<Player, 2>& players, int seat,
                                       MatchState at,
                                       const std::function<double(const Odds&)>& value);

// For each final sum of a turn: the chances to win, draw and lose the round, and the value of the
// match. A target of 0 means that `opponent` responds to the sum.
RewardFunction round_outcome(Player& opponent, MatchState at, int target);
RewardFunction turn_payoff(const ContinuationValues& after, Player& opponent, MatchState at,
                           int target);

// The value function over all rounds and leads.
class MatchValues {
 public:
  // When both players follow their policies. `value` maps the first seat's match odds to a value.
  MatchValues(const Duel& game, std::array<Player, 2>& players, int seat,
              const std::function<double(const Odds&)>& value);

  // When the seat plays its best response to `opponent`. Values are multiplied by objective.sign().
  MatchValues(const Duel& game, const RoundSolver& solver, Player& opponent, int seat,
              const Objective& objective);

  // At the start of a round. The round after the last stands for the finished match.
  double at(MatchState state) const;
  ContinuationValues after(MatchState state) const;

 private:
  // By round. The outermost leads stand for all that have decided the match.
  std::vector<ByLead<double>> values_;
  Duel game_;
};

// Refuses a match in which it takes more than a few seconds to solve every round at every lead.
void require_time_for_every_lead(const Duel& game, const RoundSolver& solver);

}  // namespace alea::exact
