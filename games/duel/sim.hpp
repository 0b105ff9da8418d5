#pragma once

#include <memory>

#include "games/duel/duel.hpp"
#include "sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const Duel& game, const std::vector<DuelPolicy>& policies,
                                     const Measures& measures);

}  // namespace alea::sim
