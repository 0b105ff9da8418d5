// The choices of a solved Yahtzee strategy.
#pragma once

#include <array>
#include <cstdint>

#include "alea/model/games/yahtzee.hpp"
#include "alea/model/games/yahtzee/dice.hpp"
#include "alea/model/large_array.hpp"

namespace alea::yahtzee {

// Numbers the scorecards. Those that a strategy need not tell apart share a number. It is a sum of
// two parts, so that both tables stay in the nearest cache.
struct CardIndex {
  std::uint32_t lower_part(const Scorecard& card) const {
    return lower[(2 * (card.open >> unsigned{kFaces})) + BoxSet{card.yahtzee_scored}];
  }
  std::uint32_t upper_part(const Scorecard& card) const {
    return upper[card.upper][card.open & kUpperBoxes];
  }
  std::uint32_t number(const Scorecard& card) const { return lower_part(card) + upper_part(card); }

  std::array<std::uint32_t, 2 * only(kMostBoxes - kFaces)> lower{};
  std::array<std::array<std::uint16_t, kUpperBoxes + 1>, kMostUpper + 1> upper{};
  std::size_t size = 0;
};

// Playing from the table is mostly waiting for memory, so it is packed tightly: a cell holds one
// hand's choices for three numbers of rolls left. Longer turns have further planes of cells.
struct ChoiceTable {
  using Cell = std::uint16_t;
  static constexpr int kChoicesInACell = 3;
  static constexpr std::size_t kCellsInARow = 256;  // the hands, rounded up to whole cache lines

  // Where the choices with some number of rolls left are, from the start of a scorecard's row.
  struct Field {
    int choice(const Cell* row, int hand) const {
      return ((row + plane)[hand] >> shift) % kSubsets;
    }

    std::size_t plane;
    int shift;
  };

  ChoiceTable(const CardIndex& numbering, int rolls)
      : index(numbering), cells(field(rolls - 1).plane + (index.size * kCellsInARow)) {}

  Field field(int rolls_left) const {
    return {rolls_left / kChoicesInACell * index.size * kCellsInARow,
            rolls_left % kChoicesInACell * kDice};
  }
  Cell* row(const Scorecard& card) const {
    return cells.data() + (index.number(card) * kCellsInARow);
  }
  int choice(const Scorecard& card, int hand, int rolls_left) const {
    return field(rolls_left).choice(row(card), hand);
  }

  CardIndex index;
  LargeArray<Cell> cells;
};

}  // namespace alea::yahtzee
