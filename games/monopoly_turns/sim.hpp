#pragma once

#include <memory>

#include "games/monopoly_turns/monopoly_turns.hpp"
#include "sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const MonopolyTurns& game, const JailPolicy& policy,
                                     const Measures& measures);

}  // namespace alea::sim
