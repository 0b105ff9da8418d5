// A board's properties, with all that the whole game needs to know of them.
#pragma once

#include <string>
#include <vector>

#include "games/board/board.hpp"
#include "games/monopoly/bits.hpp"

namespace alea::monopoly {

inline constexpr int kMostDeeds = 64;

// A street's level is its number of houses, or this.
inline constexpr int kHotel = 5;
inline constexpr int kHousesInAHotel = 4;

using DeedSet = Bits;

// Rounds an amount that is not negative, without the library call of std::llround.
constexpr Money rounded(double amount) { return (static_cast<Money>(2 * amount) + 1) / 2; }

struct Deed {
  std::string name;
  int square;
  SquareType type;
  int group;
  DeedSet peers;  // its whole group
  Money price;
  Money mortgage;
  Money interest;  // a tenth of the mortgage, rounded up
  Money house_cost;
  // For a street, indexed by level. For the others, by the number owned in the group, minus one. A
  // utility's rent is a multiplier of the roll.
  std::vector<Money> rents;

  Money redemption() const { return mortgage + interest; }
};

// A colour, or all the railroads, or all the utilities.
struct Group {
  std::string name;
  DeedSet deeds = 0;
  bool is_colour = false;
};

struct Deeds {
  static constexpr int kNone = -1;

  // Refuses a board that lacks what the whole game needs.
  explicit Deeds(Board priced);

  const Deed& operator[](int deed) const { return all[deed]; }
  int size() const { return static_cast<int>(all.size()); }
  DeedSet everything() const { return all.empty() ? 0 : ~DeedSet{0} >> (kMostDeeds - all.size()); }

  Names names_in(DeedSet set) const;

  Board board;
  std::vector<Deed> all;      // in the order of the board
  std::vector<Group> groups;  // the colours first
  std::vector<int> on_square;
  int colours = 0;
};

}  // namespace alea::monopoly
