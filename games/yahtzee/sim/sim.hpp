#pragma once

#include <memory>

#include "games/yahtzee/policy.hpp"
#include "sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const Yahtzee& game, const YahtzeePolicy& policy,
                                     const Measures& measures);

}  // namespace alea::sim
