// Optimal play in a match of any length, by backward induction over its rounds.
#pragma once

#include <array>
#include <optional>

#include "games/duel/exact/odds.hpp"

namespace alea::exact {

// A seat that plays a known policy.
struct Opponent {
  int seat;
  DuelPolicy policy;
};

struct SolvedMatch {
  std::array<DuelPolicy, 2> policies;
  Stakes stakes_asked;  // the first seat's
};

// Quickly refuses most matches that would otherwise exceed the limits only after a long solve.
void require_room_for_equilibrium(const Duel& game);

// The equilibrium, or the best response to an opponent. `asked` is as the first seat sees it.
SolvedMatch solve_match(const Duel& game, const RoundSolver& solver,
                        const std::optional<Opponent>& opponent, MatchState asked = {1, 0});

// Plays every round as if these were its own stakes.
DuelPolicy round_by_round(const RoundSolver& solver, const Stakes& stakes);

}  // namespace alea::exact
