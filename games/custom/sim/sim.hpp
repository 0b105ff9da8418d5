#pragma once

#include <memory>

#include "alea/model/games/own/seated.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const OwnGame& game, const OwnPlayers& players,
                                     const Measures& measures);

}  // namespace alea::sim
