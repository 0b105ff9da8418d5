// The public state of a game: what a game starts from, and what a strategy decides on.
#pragma once

#include <array>
#include <cstdint>

#include "core/policy.hpp"
#include "games/monopoly/deeds.hpp"

namespace alea::monopoly {

inline constexpr int kMostSeats = 8;
inline constexpr Money kMostCash = 1'000'000'000'000;

// Used where a seat number is expected.
inline constexpr int kBank = -1;

enum DeckName : std::uint8_t { kChance, kChest };

inline const std::vector<Card>& cards_of(const Board& board, int deck) {
  return deck == kChance ? board.chance : board.chest;
}

struct Seat {
  Money cash = 0;
  DeedSet deeds = 0;
  DeedSet in_sets = 0;  // the streets of its complete colours
  int square = 0;
  int tries = 0;                    // failed in jail
  std::array<int, 2> jail_cards{};  // by the deck that they came from

  int all_jail_cards() const { return jail_cards[kChance] + jail_cards[kChest]; }
};

struct Position {
  std::uint64_t rivals_of(int seat) const { return playing & ~only(seat); }
  DeedSet built() const { return ~at_level[0]; }

  // The bank's stock of the next building for this street: houses or hotels.
  int stock_for(int street) const { return level[street] == kHousesInAHotel ? hotels : houses; }

  // The deeds are of one group and one owner, and have no buildings. `seat` may be the bank.
  void set_owner(DeedSet part, int seat, const Deeds& deeds);

  // Takes the buildings from the bank's stock, or returns them.
  void set_level(int street, int to, const Deeds& deeds) {
    static constexpr std::array kHouses = {0, 1, 2, 3, 4, 0};
    const int from = level[street];
    houses += kHouses[from] - kHouses[to];
    hotels += int{from == kHotel} - int{to == kHotel};
    level[street] = static_cast<std::uint8_t>(to);
    at_level[from] ^= only(street);
    at_level[to] ^= only(street);

    // An evenly built colour has at most two levels, and they are neighbours.
    const DeedSet colour = deeds[street].peers;
    const DeedSet above = colour & at_level[to + 1];
    const DeedSet below = colour & ~above & ~at_level[to];
    lowest = (lowest & ~colour) | (below != 0 ? below : colour & ~above);
    highest = (highest & ~colour) | (above != 0 ? above : colour & ~below);
  }

  std::array<Seat, kMostSeats> seats{};
  std::uint64_t playing = 0;  // a bit for each seat that is not bankrupt
  int mover = 0;
  int round = 1;

  std::array<std::int16_t, kMostDeeds> owner{};
  std::array<std::uint8_t, kMostDeeds> level{};
  DeedSet mortgaged = 0;

  int houses = 0;  // these two are the bank's
  int hotels = 0;
  Money pot = 0;  // on Free Parking

  // Derived from the owners and levels, so that strategies need not search on every turn.
  std::array<DeedSet, kHotel + 2> at_level{~DeedSet{0}};
  DeedSet lowest = ~DeedSet{0};  // the least built of each colour
  DeedSet highest = ~DeedSet{0};
  DeedSet split = 0;  // the colours that two seats hold between them

  Rng* rng = nullptr;  // for scripts that mix their moves; set by whoever asks them
};

// The position that the rules give, or else the usual start.
Position starting_position(const Settings& rules, int seats, const Deeds& deeds);

// How many seats the rules' position has; 0 if they give none.
int seats_in_position(const Settings& rules);

}  // namespace alea::monopoly
