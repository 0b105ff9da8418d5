// One game of Monopoly in progress, and the few ways in which money and deeds change hands.
#pragma once

#include <fmt/format.h>

#include <array>
#include <string>
#include <vector>

#include "games/monopoly/monopoly.hpp"
#include "games/monopoly/player.hpp"
#include "games/monopoly/sim/deck.hpp"

namespace alea::sim::monopoly {

using namespace alea::monopoly;

// The jackpot, used like kBank where a seat number is expected.
inline constexpr int kPot = -2;

// Calls `each` with the seats still playing, in the order of play from the one whose turn it is.
void for_each_seat(const Position& at, const auto& each) {
  const std::uint64_t earlier = only(at.mover) - 1;
  for (const std::uint64_t part : {~earlier, earlier}) {
    for (const int seat : Members(at.playing & part)) each(seat);
  }
}

// What the metrics need to know of a game's past.
struct History {
  std::array<Money, kMostDeeds> rent{};
  std::array<Money, kMostDeeds> outlay{};  // paid to the bank for a deed and its buildings
  std::int64_t turns = 0;
  std::int64_t rolls = 0;
  int trades = 0;
  int first_set = Deeds::kNone;
  int first_set_holder = kBank;
};

// The cash below which a seat is known to want nothing, until the position changes.
struct Thresholds {
  std::array<Money, kMostSeats> to_trade{};
  std::array<Money, kMostSeats> to_spend{};
};

struct Table {
  Table(const Monopoly& played, const Players& seated);

  const Deed& deed(int number) const { return deeds[number]; }
  bool plays(int seat) const { return has(at.playing, seat); }
  bool decided() const { return (at.playing & (at.playing - 1)) == 0; }
  bool in_jail(int seat) const { return at.seats[seat].square == jail; }

  bool may_want_something(int seat) const {
    return at.seats[seat].cash >= std::min(thresholds.to_trade[seat], thresholds.to_spend[seat]);
  }

  // The rent of an owned deed, ignoring any mortgage.
  Money rent_of(int number, int roll) const {
    return rents_[number] * (1 + (int{has(utilities_, number)} * (roll - 1)));
  }

  // Where taxes and fines go.
  int tax_recipient() const { return game.jackpot ? kPot : kBank; }

  Money& balance(int party) {
    if (party >= 0) return at.seats[party].cash;
    return party == kBank ? bank : at.pot;
  }

  // A seat must have the cash; see charge() for one that may not.
  void transfer(int from, int to, Money amount) {
    balance(from) -= amount;
    balance(to) += amount;
  }

  // The deeds have no buildings, and `to` may be the bank.
  void hand_over(DeedSet set, int to);

  void set_level(int street, int level);
  void set_mortgaged(int number, bool mortgaged);

  void return_jail_card(int seat);

  // `words` gives a line of the trace.
  template <class Words>
  void say(Words words) const {
    if (story != nullptr) tell(words);
  }

  const Monopoly& game;
  const Deeds& deeds;
  const Players& players;
  const int jail;  // the In Jail square

  Position at;
  std::array<Deck, 2> decks;
  Money bank = 0;  // what it has taken in, less what it has paid out; tests balance the books by it
  History history;
  Thresholds thresholds;
  std::vector<std::string>* story = nullptr;

 private:
  // Resets the thresholds that a change to this deed may have made stale.
  void reset_thresholds(int number);

  void reset_spending_threshold(int seat) {
    thresholds.to_spend[seat] = players[seat].least_to_spend();
  }

  // `held` is all that one seat has of a group, with no buildings.
  void revise_rents(DeedSet held);
  void revise_rent_in_set(int street);
  void note_set(int colour, int seat);

  template <class Words>
  [[gnu::cold, gnu::noinline]] void tell(Words words) const {
    story->emplace_back(words());
  }

  std::array<Money, kMostDeeds> rents_{};  // for a utility, a multiplier of the roll
  DeedSet utilities_ = 0;
};

// "Seat 2", or in the middle of a sentence "seat 2", "the bank" or "the jackpot".
std::string seat_text(int seat);
std::string party_text(int party);

std::string money_text(Money amount);

}  // namespace alea::sim::monopoly
