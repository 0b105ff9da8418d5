// A turn's options, for people to read.
#pragma once

#include <string>
#include <vector>

#include "alea/exact/games/yahtzee/scoring.hpp"

namespace alea::exact::yahtzee {

// The keeps or, with no rolls left, the entries. Of two equals, the solver takes the earlier.
std::vector<int> options_at(const Scoring& scoring, BoxSet open, int hand, int rolls_left);

// "keep 4-4", "25 in full-house"
std::string option_text(const Scoring& scoring, int rolls_left, int option);

}  // namespace alea::exact::yahtzee
