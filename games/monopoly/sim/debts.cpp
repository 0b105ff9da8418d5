#include "games/monopoly/sim/debts.hpp"

#include <utility>

#include "games/monopoly/sim/buildings.hpp"
#include "games/monopoly/sim/market.hpp"

namespace alea::sim::monopoly {
namespace {

void leave_to_player(Table& table, int debtor, int heir) {
  Seat& estate = table.at.seats[debtor];
  const DeedSet deeds = estate.deeds;
  table.transfer(debtor, heir, estate.cash);
  for (const int deck : {kChance, kChest}) {
    table.at.seats[heir].jail_cards[deck] += std::exchange(estate.jail_cards[deck], 0);
  }
  table.hand_over(deeds, heir);
  if (!table.decided()) take_over_mortgages(table, heir, deeds);
}

// The cash goes where it was owed, which may be the jackpot.
void leave_to_bank(Table& table, int debtor, int creditor) {
  const Seat& estate = table.at.seats[debtor];
  const DeedSet deeds = estate.deeds;
  table.transfer(debtor, creditor, estate.cash);
  while (estate.all_jail_cards() > 0) table.return_jail_card(debtor);
  table.at.mortgaged &= ~deeds;
  table.hand_over(deeds, kBank);
  if (table.decided() || !table.game.auctions) return;
  for (const int deed : Members(deeds)) auction(table, deed);
}

void go_bankrupt(Table& table, int debtor, int creditor) {
  const Seat& estate = table.at.seats[debtor];
  clear_buildings(table, debtor);
  table.at.playing &= ~only(debtor);
  table.thresholds = {};
  table.say([&] {
    return fmt::format("  {} is bankrupt. Its {} in cash goes to {}, and its {} to {}.",
                       seat_text(debtor), money_text(estate.cash), party_text(creditor),
                       counted(size_of(estate.deeds), "deed"),
                       party_text(std::max(creditor, kBank)));
  });
  if (creditor >= 0) {
    leave_to_player(table, debtor, creditor);
  } else {
    leave_to_bank(table, debtor, creditor);
  }
}

void raise_cash(Table& table, int seat, Money amount) {
  while (table.at.seats[seat].cash < amount) {
    const int deed = table.players[seat].next_to_liquidate(table.at);
    if (table.at.level[deed] > 0) {
      sell_building(table, seat, deed);
    } else {
      mortgage(table, seat, deed);
    }
  }
}

}  // namespace

void mortgage(Table& table, int seat, int deed) {
  table.set_mortgaged(deed, true);
  table.transfer(kBank, seat, table.deed(deed).mortgage);
  table.say([&] {
    return fmt::format("  {} mortgages {} for {}.", seat_text(seat), table.deed(deed).name,
                       money_text(table.deed(deed).mortgage));
  });
}

Money liquidation_value(const Table& table, int seat) {
  const Seat& own = table.at.seats[seat];
  Money total = own.cash;
  for (const int deed : Members(own.deeds & ~table.at.mortgaged)) {
    total += table.deed(deed).mortgage + (table.at.level[deed] * resale_price(table.deed(deed)));
  }
  return total;
}

std::string debt_text(int debtor, int creditor, Money amount, const char* reason) {
  return fmt::format("  {} owes {}{} to {}.", seat_text(debtor), money_text(amount), reason,
                     party_text(creditor));
}

Money charge_beyond_cash(Table& table, int debtor, int creditor, Money amount) {
  const Money total = liquidation_value(table, debtor);
  if (total < amount) {
    go_bankrupt(table, debtor, creditor);
    return total;
  }
  raise_cash(table, debtor, amount);
  table.transfer(debtor, creditor, amount);
  return amount;
}

void take_over_mortgages(Table& table, int seat, DeedSet received) {
  const DeedSet mortgages = received & table.at.mortgaged;
  if (mortgages == 0) return;
  Money interest = 0;
  for (const int deed : Members(mortgages)) interest += table.deed(deed).interest;
  table.say([&] {
    return fmt::format("  {} owes {} in interest on {}.", seat_text(seat), money_text(interest),
                       counted(size_of(mortgages), "mortgage"));
  });
  if (charge(table, seat, kBank, interest) < interest) return;
  for (const int deed : Members(mortgages)) {
    if (!table.players[seat].lifts_at_once(table.at, deed)) continue;
    lift_mortgage(table, seat, deed, table.deed(deed).mortgage);
  }
}

void lift_mortgage(Table& table, int seat, int deed, Money price) {
  table.transfer(seat, kBank, price);
  table.set_mortgaged(deed, false);
  table.say([&] {
    return fmt::format("  {} lifts the mortgage on {} for {}.", seat_text(seat),
                       table.deed(deed).name, money_text(price));
  });
}

}  // namespace alea::sim::monopoly
