// Paying what is owed: out of cash, then by selling and mortgaging, and last by going bankrupt.
#pragma once

#include "games/monopoly/sim/table.hpp"

namespace alea::sim::monopoly {

// Its cash, and all that it could raise.
Money liquidation_value(const Table& table, int seat);

std::string debt_text(int debtor, int creditor, Money amount, const char* reason);

Money charge_beyond_cash(Table& table, int debtor, int creditor, Money amount);

// Returns how much of the debt was met, in cash or in kind. It is less only on bankruptcy.
inline Money charge(Table& table, int debtor, int creditor, Money amount) {
  if (table.at.seats[debtor].cash < amount)
    return charge_beyond_cash(table, debtor, creditor, amount);
  table.transfer(debtor, creditor, amount);
  return amount;
}

// A seat that has been given mortgaged deeds pays the interest at once, and may then lift them.
void take_over_mortgages(Table& table, int seat, DeedSet received);

void mortgage(Table& table, int seat, int deed);
void lift_mortgage(Table& table, int seat, int deed, Money price);

}  // namespace alea::sim::monopoly
