#pragma once

#include "exact/joint.hpp"
#include "games/yahtzee/exact/forward.hpp"

namespace alea::exact::yahtzee {

// It refers to the game and the policy.
std::unique_ptr<JointSolver> joint_solver(const Yahtzee& game, const YahtzeePolicy& policy,
                                          const Effort& effort);

}  // namespace alea::exact::yahtzee
