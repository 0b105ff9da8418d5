// The variables that a game of Monopoly records, and the metrics made from them.
#pragma once

#include <string>
#include <vector>

#include "games/monopoly/deeds.hpp"

namespace alea::monopoly {

// The indices of the variables.
struct Counts {
  enum Single : std::uint8_t {
    kRolls,
    kWinner,  // from 1; 0 in an unfinished game
    kTurns,
    kRounds,
    kFinished,
    kTurnsIfFinished,
    kTrades,
    kAnySet,
    kAnySetWon,
    kSingles,
  };

  Counts(const Deeds& deeds, int seats);

  // Each is the first index of a range, with one variable per seat, square, deed, group or colour.
  int net_worth = kSingles;
  int landings;
  int rent;
  int outlay;
  int group_rent;
  int group_outlay;
  int first_set;
  int first_set_won;
  int all;
};

// How far a property is developed, for the metrics that are solved for each such stage.
struct Stage {
  std::string name;
  int held;   // deeds owned in its group
  int level;  // of a street
};

std::vector<Stage> stages_of(const Group& group);

}  // namespace alea::monopoly
