// A match of any length, worked backwards from its last round.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "alea/exact/games/duel/round.hpp"

namespace alea::exact {

// The seat, from 0, that starts a round.
int starter_of(const Duel& game, int round);

// The largest lead that a round can begin with while the match is still open.
int widest_lead(const Duel& game, int round);

// Sees the first seat's odds in the match as a round begins; `odds(lead)` takes any possible lead.
// The round after the last stands for the finished match.
using OddsObserver = std::function<void(int round, const std::function<Odds(int lead)>& odds)>;

// The first seat's odds in the whole match.
Odds match_odds(const Duel& game, std::array<Player, 2>& players, const Effort& effort,
                const OddsObserver& observe = {});

// A seat that plays a known policy.
struct Opponent {
  int seat;
  DuelPolicy policy;
};

struct SolvedMatch {
  std::array<DuelPolicy, 2> policies;  // against an opponent, only the other seat's is of use
  Stakes stakes_asked;                 // the first seat's
};

// The equilibrium, or the best response to an opponent. `asked` is as the first seat sees it.
SolvedMatch solve_match(const Duel& game, const RoundSolver& solver,
                        const std::optional<Opponent>& opponent, Standing asked = {1, 0});

// Plays every round as if these were its own stakes.
DuelPolicy round_by_round(const RoundSolver& solver, const Stakes& stakes);

}  // namespace alea::exact
