#pragma once

#include <vector>

#include "core/digest.hpp"
#include "core/explanation.hpp"
#include "core/objective.hpp"
#include "core/solution.hpp"
#include "exact/joint.hpp"
#include "games/duel/duel.hpp"

namespace alea::exact {

// One for each seat.
std::vector<DuelPolicy> policies(const Duel& game, const Setup& setup);
Digest digest_of(const std::vector<DuelPolicy>& policies);

Solution solve(const Duel& game, const std::vector<DuelPolicy>& policies, const Measures& measures,
               const Effort& effort);
std::unique_ptr<JointSolver> joint_solver(const Duel& game, const std::vector<DuelPolicy>& policies,
                                          const Measures& measures, const Effort& effort);

Explanation explain(const Duel& game, const Setup& setup, const std::vector<DuelPolicy>& policies,
                    const Objective& objective);
Explanation advise(const Duel& game, const Setup& setup, const std::vector<DuelPolicy>& policies,
                   const Settings& at, const Objective& objective);

}  // namespace alea::exact
