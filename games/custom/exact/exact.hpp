#pragma once

#include "alea/model/digest.hpp"
#include "alea/model/explanation.hpp"
#include "alea/model/games/own/seated.hpp"
#include "alea/model/objective.hpp"
#include "alea/model/solution.hpp"

namespace alea::exact {

OwnPlayers policies(const OwnGame& game, const Setup& setup);
inline Digest digest_of(const OwnPlayers& players) { return players.digest; }

// Version 0.1 took 2 and 2.0 for one state, and so numbered the same choices differently.
Digest legacy_digest(const OwnGame& game, const Setup& setup);

// The warnings about the game, and what its solved strategies know.
Names notes_on(const OwnGame& game, const Setup& setup);

Solution solve(const OwnGame& game, const OwnPlayers& players, const Measures& measures,
               const Effort& effort);

Explanation explain(const OwnGame& game, const Setup& setup, const OwnPlayers& players,
                    const Objective& objective);

// `at` has any of the state's fields, as long as they are enough to tell the situation.
Explanation advise(const OwnGame& game, const Setup& setup, const OwnPlayers& players,
                   const Value& at, const Objective& objective);

}  // namespace alea::exact
