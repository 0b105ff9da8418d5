#pragma once

#include <memory>

#include "alea/model/games/monopoly.hpp"
#include "alea/model/games/monopoly/player.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const Monopoly& game, const alea::monopoly::Players& players,
                                     const Measures& measures);

}  // namespace alea::sim
