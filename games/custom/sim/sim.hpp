#pragma once

#include <memory>

#include "games/custom/seated.hpp"
#include "sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const CustomGame& game, const CustomPlayers& players,
                                     const Measures& measures);

}  // namespace alea::sim
