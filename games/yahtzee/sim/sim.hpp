#pragma once

#include <memory>

#include "alea/model/games/yahtzee/policy.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const Yahtzee& game, const YahtzeePolicy& policy,
                                     const Measures& measures);

}  // namespace alea::sim
