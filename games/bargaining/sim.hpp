#pragma once

#include <memory>

#include "alea/model/games/bargaining.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const Bargaining& game, const Negotiators& policies,
                                     const Measures& measures);

}  // namespace alea::sim
