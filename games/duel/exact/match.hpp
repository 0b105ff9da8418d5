// The best play in a match of any length, worked backwards from its last round.
#pragma once

#include <array>
#include <optional>

#include "alea/exact/games/duel/odds.hpp"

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

// Refuses, in a moment, most matches whose equilibrium would pass the limits only after long work.
void require_room_for_equilibrium(const Duel& game);

// The equilibrium, or the best response to an opponent. `asked` is as the first seat sees it.
SolvedMatch solve_match(const Duel& game, const RoundSolver& solver,
                        const std::optional<Opponent>& opponent, Standing asked = {1, 0});

// Plays every round as if these were its own stakes.
DuelPolicy round_by_round(const RoundSolver& solver, const Stakes& stakes);

}  // namespace alea::exact
