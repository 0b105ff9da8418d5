// What training gives, as plain values.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "games/custom/learned/network.hpp"

namespace alea::learning {

// A test of the player part of the way through its training.
struct CurvePoint {
  std::int64_t games;
  double reward;  // the mean, in the first seat's terms if there is one seat
  double error;   // its standard error
};

struct Trained {
  bool is_finished() const { return parameters.empty(); }

  std::int64_t games = 0;  // that it trains for in all
  std::int64_t pilot_games = 0;
  Survey survey;
  OutputScale scale;
  double temperature = 0;  // above 0 if it mixes its moves
  std::vector<Row> weights;
  std::vector<CurvePoint> curve;
  Names notes;
  std::vector<Row> parameters;  // while it is unfinished: what training goes on from
};

}  // namespace alea::learning
