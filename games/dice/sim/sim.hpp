#pragma once

#include <memory>

#include "games/dice/dice.hpp"
#include "sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> dice_simulator(const DiceRoll& game, const Measures& measures);

// A roll has no policies to play by.
std::unique_ptr<Simulator> simulator(const DiceRoll& game, const auto& /*policies*/,
                                     const Measures& measures) {
  return dice_simulator(game, measures);
}

}  // namespace alea::sim
