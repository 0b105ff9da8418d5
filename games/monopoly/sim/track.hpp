// The board as a moving token meets it, laid out so that a move is one look-up.
#pragma once

#include <vector>

#include "alea/model/games/monopoly.hpp"

namespace alea::sim::monopoly {

struct Stop {
  Money salary;  // for every time that Go was passed or reached
  int square;
  int deed;
  SquareType type;
};

// By a square's number plus the steps taken from it, which are at most a roll or a lap.
std::vector<Stop> track_of(const Monopoly& game, int highest_roll);

}  // namespace alea::sim::monopoly
