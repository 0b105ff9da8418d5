#pragma once

#include "core/digest.hpp"
#include "core/explanation.hpp"
#include "core/objective.hpp"
#include "core/solution.hpp"
#include "exact/joint.hpp"
#include "games/keeping/exact/turn.hpp"
#include "games/yahtzee_attempt/yahtzee_attempt.hpp"

namespace alea::exact {

// Refuses a strategy under which some attempts never end.
KeepPolicy policies(const Attempt& game, const Setup& setup);
Digest digest_of(const KeepPolicy& policy);

Solution solve(const Attempt& game, const KeepPolicy& policy, const Measures& measures,
               const Effort& effort);
std::unique_ptr<JointSolver> joint_solver(const Attempt& game, const KeepPolicy& policy,
                                          const Measures& measures, const Effort& effort);

Explanation explain(const Attempt& game, const Setup& setup, const KeepPolicy& policy,
                    const Objective& objective);
Explanation advise(const Attempt& game, const Setup& setup, const KeepPolicy& policy,
                   const Settings& at, const Objective& objective);

// Shared by this game's solver files.
Turn turn_of(const Attempt& game);
enum AttemptAim : std::uint8_t { kForSuccess, kAgainstFailure, kForFewRolls };
ValueTuple attempt_payoff(const Record& record);
int largest_group(const Hand& hand);
int longest_run(const Hand& hand);

}  // namespace alea::exact
