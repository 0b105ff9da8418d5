// Plays a user's game by walking its state space, as a table if it fits one.
#pragma once

#include <memory>
#include <vector>

#include "games/custom/seated.hpp"
#include "sim/sampler.hpp"

namespace alea::sim {

std::unique_ptr<Sampler> state_space_sampler(const std::shared_ptr<const SeatedGame>& seated,
                                             const std::shared_ptr<const StateSpace>& space,
                                             const std::vector<Variable>& variables, Kernel kernel);

}  // namespace alea::sim
