#pragma once

#include <memory>

#include "games/monopoly/monopoly.hpp"
#include "games/monopoly/player.hpp"
#include "sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const Monopoly& game, const alea::monopoly::Players& players,
                                     const Measures& measures);

}  // namespace alea::sim
