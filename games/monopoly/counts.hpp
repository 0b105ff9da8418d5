// What a game of Monopoly adds up, and the metrics made of it.
#pragma once

#include <string>
#include <vector>

#include "alea/model/declaration.hpp"
#include "alea/model/games/monopoly/deeds.hpp"
#include "alea/model/measures.hpp"

namespace alea {
struct Monopoly;
}

namespace alea::monopoly {

// The places of the variables.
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

  // The first of a variable for each seat, square, deed, group or colour.
  int worth = kSingles;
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
  int held;   // of its group
  int level;  // of a street
};

std::vector<Stage> stages_of(const Group& group);

std::vector<MetricFamily> metric_families();

Measures measures_of(const Monopoly& game);

}  // namespace alea::monopoly
