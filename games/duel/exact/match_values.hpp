// What a match is worth to one seat in any of the duel's metrics, by round and that seat's lead.
#pragma once

#include <array>
#include <functional>
#include <vector>

#include "alea/exact/games/duel/odds.hpp"
#include "alea/model/objective.hpp"

namespace alea::exact {

// Of a match in which the first seat has these odds.
double score_of(int seat, const Odds& first_seat);
double match_value(const Metric& metric, const Odds& first_seat);

// What the match is worth once a round is won, drawn or lost.
struct AfterRound {
  double worth_of(double wins, double draws, double losses) const {
    return (wins * won) + (draws * drawn) + (losses * lost);
  }

  double won, drawn, lost;
};

// With both players as they are. `worth` takes the first seat's odds in the match.
AfterRound after_round(const Duel& game, std::array<Player, 2>& players, int seat, Standing at,
                       const std::function<double(const Odds&)>& worth);

// What a turn's final sum is then worth. A target of 0 means that `opponent` plays after it.
Payoff turn_payoff(const AfterRound& after, Player& opponent, Standing at, int target);

// For every round and lead.
class MatchProspects {
 public:
  // With both players as they are; `worth` takes the first seat's odds.
  MatchProspects(const Duel& game, std::array<Player, 2>& players, int seat,
                 const std::function<double(const Odds&)>& worth);

  // With the seat's best play for the objective against `opponent`. Worths are times its sign.
  MatchProspects(const Duel& game, const RoundSolver& solver, Player& opponent, int seat,
                 const Objective& objective);

  // As a round begins. The round after the last stands for the finished match.
  double at(Standing standing) const;
  AfterRound after(Standing standing) const;

 private:
  // By round. The outermost leads stand for all that have decided the match.
  std::vector<ByLead<double>> worths_;
  Duel game_;
};

// Refuses a match in which it takes more than a few seconds to solve every round at every lead.
void require_time_for_every_lead(const Duel& game, const RoundSolver& solver);

}  // namespace alea::exact
