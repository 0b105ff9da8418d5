#include "games/monopoly/sim/squares.hpp"

namespace alea::sim::monopoly {
namespace {

Money pay_debt(Table& table, int debtor, int creditor, Money amount) {
  table.say([=] { return debt_text(debtor, creditor, amount, ""); });
  return charge(table, debtor, creditor, amount);
}

Money repair_bill(const Table& table, int seat, const Card& card) {
  Money bill = 0;
  for (const int street : Members(table.at.seats[seat].deeds & table.at.built())) {
    const int level = table.at.level[street];
    bill += level == kHotel ? card.per_hotel : level * card.amount;
  }
  return bill;
}

// Any payment may bankrupt either side, who then skips the remaining payments.
void settle_with_each(Table& table, int seat, const Card& card) {
  for_each_seat(table.at, [&](int other) {
    if (other == seat || !table.plays(seat) || !table.plays(other)) return;
    const bool pays = card.effect == Card::Effect::pay_each;
    pay_debt(table, pays ? seat : other, pays ? other : seat, card.amount);
  });
}

}  // namespace

std::string arrival_text(const Board& board, int square, Money salary) {
  const std::string lead =
      salary > 0 ? fmt::format("Collects a salary of {} and lands", money_text(salary)) : "Lands";
  return fmt::format("  {} on {} ({}).", lead, board.name_of(square), square);
}

bool pay_tax(Table& table, int seat, Money amount) {
  return pay_debt(table, seat, table.tax_recipient(), amount) == amount;
}

void collect_jackpot(Table& table, int seat) {
  table.say(
      [&] { return fmt::format("  Collects {} from the jackpot.", money_text(table.at.pot)); });
  table.transfer(kPot, seat, table.at.pot);
  table.transfer(kBank, kPot, table.game.jackpot_seed);
}

void obey(Table& table, int seat, const Card& card, int deck) {
  switch (card.effect) {
    case Card::Effect::none:
      return;
    case Card::Effect::collect:
      table.say([&] { return fmt::format("  Collects {}.", money_text(card.amount)); });
      return table.transfer(kBank, seat, card.amount);
    case Card::Effect::pay:
      pay_tax(table, seat, card.amount);
      return;
    case Card::Effect::repairs:
      pay_tax(table, seat, repair_bill(table, seat, card));
      return;
    case Card::Effect::collect_from_each:
    case Card::Effect::pay_each:
      return settle_with_each(table, seat, card);
    case Card::Effect::jail_free:
      ++table.at.seats[seat].jail_cards[deck];
      if (!table.game.replace_cards) table.decks[deck].withhold_last();
      return;
  }
}

bool pay_way_out_of_jail(Table& table, int seat) {
  if (table.at.seats[seat].all_jail_cards() > 0) {
    table.say([] { return "  Leaves jail with a card."; });
    table.return_jail_card(seat);
    return true;
  }
  table.say([] { return "  Leaves jail for the fine."; });
  return pay_tax(table, seat, table.game.jail_fine);
}

}  // namespace alea::sim::monopoly
