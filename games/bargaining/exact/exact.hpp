#pragma once

#include <memory>

#include "alea/exact/games/bargaining/talks.hpp"
#include "alea/model/digest.hpp"
#include "alea/model/explanation.hpp"
#include "alea/model/objective.hpp"
#include "alea/model/solution.hpp"

namespace alea::exact {

// Refuses an equilibrium that is not unique, and talks that never end.
Negotiation policies(const Bargaining& game, const Setup& setup);
inline Digest digest_of(const Negotiation& negotiation) { return negotiation.digest; }

Solution solve(const Bargaining& game, const Negotiation& negotiation, const Measures& measures,
               const Effort& effort);

Explanation explain(const Bargaining& game, const Setup& setup, const Negotiation& negotiation,
                    const Objective& objective);
Explanation advise(const Bargaining& game, const Setup& setup, const Negotiation& negotiation,
                   const Settings& at, const Objective& objective);

// Either seat's part in an equilibrium.
Negotiator negotiator_of(const std::shared_ptr<const Equilibrium>& equilibrium);

}  // namespace alea::exact
