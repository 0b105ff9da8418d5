#pragma once

#include "alea/model/digest.hpp"
#include "alea/model/explanation.hpp"
#include "alea/model/games/monopoly_turns.hpp"
#include "alea/model/objective.hpp"
#include "alea/model/solution.hpp"

namespace alea::exact {

// Refuses decks whose cards can send a token from card to card for ever.
JailPolicy policies(const MonopolyTurns& game, const Setup& setup);
inline Digest digest_of(const JailPolicy& /*unsolved*/) { return {}; }

Solution solve(const MonopolyTurns& game, const JailPolicy& policy, const Measures& measures,
               const Effort& effort);

Explanation explain(const MonopolyTurns& game, const Setup& setup, const JailPolicy& policy,
                    const Objective& objective);
Explanation advise(const MonopolyTurns& game, const Setup& setup, const JailPolicy& policy,
                   const Settings& at, const Objective& objective);

// What the two sources of this game share.

struct JailTurn {
  double rolls;
  double ends_in_jail;
};
JailTurn jail_turn(const MonopolyTurns& game, int tries, bool pays);

}  // namespace alea::exact
