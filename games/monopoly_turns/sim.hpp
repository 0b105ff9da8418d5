#pragma once

#include <memory>

#include "alea/model/games/monopoly_turns.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const MonopolyTurns& game, const JailPolicy& policy,
                                     const Measures& measures);

}  // namespace alea::sim
