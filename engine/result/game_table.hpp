// The values of each game of a run, in memory.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/words.hpp"

namespace alea {

struct GameTable {
  struct Column {
    std::string name;
    std::vector<double> numbers;
    Names labels;  // if there are any, a number is a position among them
  };

  std::uint64_t seed = 0;
  std::size_t games = 0;
  // A value that a game lacks is NaN. The first column is the game's index, and is NaN for a game
  // that does not meet the config's `given`.
  std::vector<Column> columns;
};

}  // namespace alea
