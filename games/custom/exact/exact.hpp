#pragma once

#include "core/digest.hpp"
#include "core/explanation.hpp"
#include "core/objective.hpp"
#include "core/solution.hpp"
#include "exact/joint.hpp"
#include "games/custom/seated.hpp"

namespace alea::exact {

CustomPlayers policies(const CustomGame& game, const Setup& setup);
inline Digest digest_of(const CustomPlayers& players) { return players.digest; }

// Version 0.1 took 2 and 2.0 for one state, and so numbered the same choices differently.
Digest legacy_digest(const CustomGame& game, const Setup& setup);

// The warnings about the game, and what its solved strategies know.
Names notes_on(const CustomGame& game, const Setup& setup);

Solution solve(const CustomGame& game, const CustomPlayers& players, const Measures& measures,
               const Effort& effort);
std::unique_ptr<JointSolver> joint_solver(const CustomGame& game, const CustomPlayers& players,
                                          const Measures& measures, const Effort& effort);

Explanation explain(const CustomGame& game, const Setup& setup, const CustomPlayers& players,
                    const Objective& objective);

// `at` has any of the state's fields, as long as they are enough to identify the situation.
Explanation advise(const CustomGame& game, const Setup& setup, const CustomPlayers& players,
                   const Value& at, const Objective& objective);

}  // namespace alea::exact
