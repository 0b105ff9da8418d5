// What can be known exactly of whole Monopoly, which has no exact solver.
#pragma once

#include "core/digest.hpp"
#include "core/explanation.hpp"
#include "core/objective.hpp"
#include "core/solution.hpp"
#include "games/monopoly/monopoly.hpp"
#include "games/monopoly/player.hpp"

namespace alea::exact {

// The players value properties by the exact landings on this board.
monopoly::Players policies(const Monopoly& game, const Setup& setup);
Digest digest_of(const monopoly::Players& players);

Solution solve(const Monopoly& game, const monopoly::Players& players, const Measures& measures,
               const Effort& effort);

Explanation explain(const Monopoly& game, const Setup& setup, const monopoly::Players& players,
                    const Objective& objective);

Explanation advise(const Monopoly& game, const Setup& setup, const monopoly::Players& players,
                   const Settings& at, const Objective& objective);

}  // namespace alea::exact
