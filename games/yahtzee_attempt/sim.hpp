#pragma once

#include <memory>

#include "alea/model/games/attempt.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const Attempt& game, const KeepPolicy& policy,
                                     const Measures& measures);

}  // namespace alea::sim
