// What squares and cards do to the seat whose turn it is, apart from moving it.
#pragma once

#include "games/monopoly/sim/debts.hpp"

namespace alea::sim::monopoly {

std::string arrival_text(const Board& board, int square, Money salary);

// A rent of 0, even to the seat itself, is paid like any other, since a branch would cost more.
inline void pay_rent(Table& table, int seat, int deed, Money rent) {
  const int owner = table.at.owner[deed];
  Money& cash = table.at.seats[seat].cash;
  if (cash < rent) {
    rent = charge_beyond_cash(table, seat, owner, rent);
  } else {
    cash -= rent;
    table.at.seats[owner].cash += rent;
  }
  table.history.rent[deed] += rent;
}

// A tax, a fine, or a card's demand. False if it bankrupts the seat.
bool pay_tax(Table& table, int seat, Money amount);

void collect_jackpot(Table& table, int seat);

// For a card that does not move the token, just drawn from this deck.
void obey(Table& table, int seat, const Card& card, int deck);

// With a card if it has one, and else with the fine. False if that bankrupts the seat.
bool pay_way_out_of_jail(Table& table, int seat);

}  // namespace alea::sim::monopoly
