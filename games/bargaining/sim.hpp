#pragma once

#include <memory>

#include "games/bargaining/bargaining.hpp"
#include "sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const Bargaining& game, const BargainingPolicies& policies,
                                     const Measures& measures);

}  // namespace alea::sim
