#pragma once

#include <memory>

#include "games/yahtzee_attempt/yahtzee_attempt.hpp"
#include "sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const Attempt& game, const KeepPolicy& policy,
                                     const Measures& measures);

}  // namespace alea::sim
