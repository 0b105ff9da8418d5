#pragma once

#include "core/digest.hpp"
#include "core/explanation.hpp"
#include "core/objective.hpp"
#include "core/solution.hpp"
#include "exact/joint.hpp"
#include "games/monopoly_turns/monopoly_turns.hpp"

namespace alea::exact {

// Throws NeverEnds if a turn on this board may never end.
JailPolicy policies(const MonopolyTurns& game, const Setup& setup);
inline Digest digest_of(const JailPolicy& /*unsolved*/) { return {}; }

Solution solve(const MonopolyTurns& game, const JailPolicy& policy, const Measures& measures,
               const Effort& effort);
std::unique_ptr<JointSolver> joint_solver(const MonopolyTurns& game, const JailPolicy& policy,
                                          const Measures& measures, const Effort& effort);

Explanation explain(const MonopolyTurns& game, const Setup& setup, const JailPolicy& policy,
                    const Objective& objective);
Explanation advise(const MonopolyTurns& game, const Setup& setup, const JailPolicy& policy,
                   const Settings& at, const Objective& objective);

}  // namespace alea::exact
