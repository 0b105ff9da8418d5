#pragma once

#include "alea/model/digest.hpp"
#include "alea/model/explanation.hpp"
#include "alea/model/games/yahtzee/policy.hpp"
#include "alea/model/objective.hpp"
#include "alea/model/solution.hpp"

namespace alea::exact {

YahtzeePolicy policies(const Yahtzee& game, const Setup& setup);
Digest digest_of(const YahtzeePolicy& policy);

// The policy from one scorecard on.
YahtzeePolicy policy_from(const alea::yahtzee::Scorecard& start, const Yahtzee& game,
                          const Strategy& strategy);

// Gives as much as the effort allows, with a note on the rest.
Solution solve(const Yahtzee& game, const YahtzeePolicy& policy, const Measures& measures,
               const Effort& effort);

Explanation explain(const Yahtzee& game, const Setup& setup, const YahtzeePolicy& policy,
                    const Objective& objective);

// Solves only what can follow the situation, and so takes no policy for the whole game.
Explanation advise(const Yahtzee& game, const Setup& setup, const Settings& at,
                   const Objective& objective);

}  // namespace alea::exact
