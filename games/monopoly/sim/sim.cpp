#include "games/monopoly/sim/sim.hpp"

#include "games/monopoly/sim/turns.hpp"

namespace alea::sim {

std::unique_ptr<Simulator> simulator(const Monopoly& game, const alea::monopoly::Players& players,
                                     const Measures& measures) {
  return make_simulator(monopoly::Turns(game, players), measures);
}

}  // namespace alea::sim
