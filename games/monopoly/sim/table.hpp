// One game of Monopoly in progress, and the few ways in which money and deeds change hands.
#pragma once

#include <fmt/format.h>

#include <array>
#include <string>
#include <vector>

#include "alea/model/games/monopoly.hpp"
#include "alea/model/games/monopoly/player.hpp"
#include "alea/sim/games/monopoly/deck.hpp"

namespace alea::sim::monopoly {

using namespace alea::monopoly;

// In place of a seat, as kBank is.
inline constexpr int kPot = -2;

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

  // Of a deed that has an owner, were it not mortgaged.
  Money rent_of(int number, int roll) const {
    return rents_[number] * (1 + (int{has(utilities_, number)} * (roll - 1)));
  }

  // Where taxes and fines go.
  int tax_office() const { return game.jackpot ? kPot : kBank; }

  Money& purse(int party) {
    if (party >= 0) return at.seats[party].cash;
    return party == kBank ? bank : at.pot;
  }

  // A seat must have the cash; see charge() for one that may not.
  void transfer(int from, int to, Money amount) {
    purse(from) -= amount;
    purse(to) += amount;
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
  const int jail;  // the square of those who are in it

  Position at;
  std::array<Deck, 2> decks;
  Money bank = 0;  // what it has taken in, less what it has paid out; tests balance the books by it
  History history;
  Thresholds thresholds;
  std::vector<std::string>* story = nullptr;

 private:
  // Forgets the thresholds that a change to this deed may have moved.
  void reconsider(int number);

  void forget_spending(int seat) { thresholds.to_spend[seat] = players[seat].least_to_spend(); }

  // `held` is all that one seat has of a group, with no buildings.
  void revise_rents(DeedSet held);
  void revise_rent_in_set(int street);
  void note_set(int colour, int seat);

  template <class Words>
  [[gnu::cold, gnu::noinline]] void tell(Words words) const {
    story->emplace_back(words());
  }

  std::array<Money, kMostDeeds> rents_{};  // a utility's multiplies the roll
  DeedSet utilities_ = 0;
};

// "Seat 2", or in the middle of a sentence "seat 2", "the bank" or "the jackpot".
std::string subject(int seat);
std::string object(int party);

std::string sum_text(Money amount);

}  // namespace alea::sim::monopoly
