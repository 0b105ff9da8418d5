#pragma once

#include <memory>
#include <vector>

#include "sim/simulator.hpp"

namespace alea::sim {

// Plays as `played` does, and then finishes each game's values: see core/formula.hpp.
std::unique_ptr<Simulator> finishing(std::unique_ptr<Simulator> played,
                                     std::vector<Variable> variables);

}  // namespace alea::sim
