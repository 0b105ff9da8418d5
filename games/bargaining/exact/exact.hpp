#pragma once

#include <memory>

#include "core/digest.hpp"
#include "core/explanation.hpp"
#include "core/objective.hpp"
#include "core/solution.hpp"
#include "exact/joint.hpp"
#include "games/bargaining/exact/evaluation.hpp"

namespace alea::exact {

// Refuses an equilibrium that is not unique, and talks that never end.
BargainingProfile policies(const Bargaining& game, const Setup& setup);
inline Digest digest_of(const BargainingProfile& profile) { return profile.digest; }

Solution solve(const Bargaining& game, const BargainingProfile& profile, const Measures& measures,
               const Effort& effort);
std::unique_ptr<JointSolver> joint_solver(const Bargaining& game, const BargainingProfile& profile,
                                          const Measures& measures, const Effort& effort);

Explanation explain(const Bargaining& game, const Setup& setup, const BargainingProfile& profile,
                    const Objective& objective);
Explanation advise(const Bargaining& game, const Setup& setup, const BargainingProfile& profile,
                   const Settings& at, const Objective& objective);

// The equilibrium policy, which serves for either seat.
BargainingPolicy policy_of(const std::shared_ptr<const Equilibrium>& equilibrium);

}  // namespace alea::exact
