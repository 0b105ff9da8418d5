#include "alea/sim/games/own/dice.hpp"

#include <vector>

namespace alea::sim {

const Die& covering_die(int sides) {
  static const std::vector<Die> by_sides = [] {
    std::vector<Die> dice;
    for (int cover = 1; dice.size() <= kMostSides; ++cover) {
      if (kOwnDrawWidth % cover == 0) dice.resize(cover + 1, Die(cover));
    }
    return dice;
  }();
  return by_sides[sides];
}

}  // namespace alea::sim
