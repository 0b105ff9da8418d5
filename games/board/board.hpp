// A Monopoly board and its two decks, as read from a board file.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/measures.hpp"
#include "core/parameter.hpp"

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

// In the order of SquareType.
const Names& square_type_names();

using Money = std::int64_t;

// The largest sum that a board may name.
inline constexpr Money kMostAmount = 100'000'000;

// Only the whole game reads the sums of money, so a board may leave them out.
struct Square {
  std::string name;
  SquareType type = SquareType::street;
  Place place;
  std::string colour;
  std::optional<Money> price;
  std::optional<Money> mortgage;
  std::optional<Money> house_cost;
  std::optional<Money> tax;
  std::vector<Money> rents;
};

// A card has either a move or an effect.
struct Card {
  enum class Move : std::uint8_t { none, to, to_next, back, to_jail };
  enum class Effect : std::uint8_t {
    none,
    collect,
    pay,
    collect_from_each,
    pay_each,
    repairs,
    jail_free,
  };

  std::string name;

  Move move = Move::none;
  int square = 0;                        // for `to`
  SquareType next = SquareType::street;  // for `to_next`
  int steps = 0;                         // for `back`
  bool pays_salary = true;               // on passing Go
  int rent_times = 1;                    // multiplies the rent where the move ends
  int roll_times = 0;                    // if above 0, the rent is this times a new roll

  Effect effect = Effect::none;
  Money amount = 0;  // for `repairs`, per house
  Money per_hotel = 0;
};

inline constexpr std::size_t kMostCards = 200;

struct Board {
  std::vector<Square> squares;
  std::vector<Card> chance;
  std::vector<Card> chest;
  int jail = 0;  // the square that a freed token starts from

  int size() const { return static_cast<int>(squares.size()); }
  // Being in jail counts as one more square, after all the others.
  int in_jail() const { return size(); }
  std::ptrdiff_t count_of(SquareType type) const {
    return std::ranges::count(squares, type, &Square::type);
  }

  std::string name_of(int square) const {
    return square == in_jail() ? "In Jail" : squares[square].name;
  }
  std::vector<Spot> spots() const;
};

// The rule that names a board: a built-in one or a file.
Parameter board_parameter();

// Loads the board that a validated value of that rule names or contains.
Board read_board(const Value& rule);

}  // namespace alea
