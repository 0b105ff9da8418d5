#pragma once

#include <memory>

#include "core/digest.hpp"
#include "core/explanation.hpp"
#include "core/objective.hpp"
#include "core/solution.hpp"
#include "exact/joint.hpp"
#include "games/dice/dice.hpp"

namespace alea::exact {

// There are no policies. This keeps the distribution, once it has been found.
struct SolvedRoll {
  struct Found;
  std::shared_ptr<Found> found;
};

SolvedRoll policies(const DiceRoll& game, const Setup& setup);
inline Digest digest_of(const SolvedRoll& /*solved*/) { return {}; }
inline Names notes_on(const DiceRoll& game, const Setup& /*setup*/) { return game.roll.notes; }

Solution solve(const DiceRoll& game, const SolvedRoll& solved, const Measures& measures,
               const Effort& effort);
std::unique_ptr<JointSolver> joint_solver(const DiceRoll& game, const SolvedRoll& solved,
                                          const Measures& measures, const Effort& effort);

Explanation explain(const DiceRoll& game, const Setup& setup, const SolvedRoll& solved,
                    const Objective& objective);
Explanation advise(const DiceRoll& game, const Setup& setup, const SolvedRoll& solved,
                   const Settings& at, const Objective& objective);

}  // namespace alea::exact
