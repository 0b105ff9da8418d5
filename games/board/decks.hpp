// The cards of a board file.
#pragma once

#include <vector>

#include "alea/model/board.hpp"

namespace alea {

// The deck that squares of this type draw from. The board's squares must have been read.
std::vector<Card> read_deck(const Settings& file, SquareType type, const Board& board);

}  // namespace alea
