#pragma once

#include "core/digest.hpp"
#include "core/explanation.hpp"
#include "core/objective.hpp"
#include "core/solution.hpp"
#include "exact/joint.hpp"
#include "games/yahtzee/policy.hpp"

namespace alea::exact {

YahtzeePolicy policies(const Yahtzee& game, const Setup& setup);
Digest digest_of(const YahtzeePolicy& policy);

// The policy from one scorecard on. `score` is all the points so far.
YahtzeePolicy policy_from(const alea::yahtzee::Scorecard& start, int score, const Yahtzee& game,
                          const Strategy& strategy);

// Solves as much as the effort allows, and notes what was left out.
Solution solve(const Yahtzee& game, const YahtzeePolicy& policy, const Measures& measures,
               const Effort& effort);
std::unique_ptr<JointSolver> joint_solver(const Yahtzee& game, const YahtzeePolicy& policy,
                                          const Measures& measures, const Effort& effort);

Explanation explain(const Yahtzee& game, const Setup& setup, const YahtzeePolicy& policy,
                    const Objective& objective);

// Solves only what can follow the situation, and so takes no policy for the whole game.
Explanation advise(const Yahtzee& game, const Setup& setup, const Settings& at,
                   const Objective& objective);

}  // namespace alea::exact
