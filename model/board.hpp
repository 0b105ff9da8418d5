// A Monopoly board and its two decks, as read from a board file.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "alea/model/parameter.hpp"

namespace alea {

enum class SquareType : std::uint8_t {
  street,
  go,
  railroad,
  utility,
  tax,
  chance,
  chest,
  jail,
  free_parking,
  go_to_jail,
};

struct Square {
  std::string name;
  SquareType type = SquareType::street;
};

struct Card {
  enum class Move : std::uint8_t { none, to, to_next, back, to_jail };

  std::string name;
  Move move = Move::none;
  int square = 0;                        // for `to`
  SquareType next = SquareType::street;  // for `to_next`
  int steps = 0;                         // for `back`
};

struct Board {
  std::vector<Square> squares;
  std::vector<Card> chance;
  std::vector<Card> chest;
  int jail = 0;  // the square that a freed token starts from

  int size() const { return static_cast<int>(squares.size()); }
  // Being in jail counts as one more square, after all the others.
  int in_jail() const { return size(); }
  std::string name_of(int square) const;
};

// The rule that names a board: a built-in one or a file.
Parameter board_parameter();

// The board that a checked value of that rule stands for.
Board read_board(const Value& rule);

}  // namespace alea
