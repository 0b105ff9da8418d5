#pragma once

#include "alea/exact/games/keeping/turn.hpp"
#include "alea/model/digest.hpp"
#include "alea/model/explanation.hpp"
#include "alea/model/games/attempt.hpp"
#include "alea/model/objective.hpp"
#include "alea/model/solution.hpp"

namespace alea::exact {

// Refuses a strategy under which some attempts never end.
KeepPolicy policies(const Attempt& game, const Setup& setup);
Digest digest_of(const KeepPolicy& policy);

Solution solve(const Attempt& game, const KeepPolicy& policy, const Measures& measures,
               const Effort& effort);

Explanation explain(const Attempt& game, const Setup& setup, const KeepPolicy& policy,
                    const Objective& objective);
Explanation advise(const Attempt& game, const Setup& setup, const KeepPolicy& policy,
                   const Settings& at, const Objective& objective);

// What the sources of this game share.
Turn turn_of(const Attempt& game);
enum AttemptAim : std::uint8_t { kForSuccess, kAgainstFailure, kForFewRolls };
Worth attempt_payoff(const Record& record);
int largest_group(const Hand& hand);
int longest_run(const Hand& hand);

}  // namespace alea::exact
