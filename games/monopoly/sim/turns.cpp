#include "alea/sim/games/monopoly/turns.hpp"

#include "alea/sim/games/monopoly/buildings.hpp"

namespace alea::sim::monopoly {

void tend_estate(Table& table, int seat) {
  if (!table.plays(seat)) return;
  if (table.at.seats[seat].cash >= table.thresholds.to_trade[seat]) make_trades(table, seat);
  Builder builder(table, seat);
  while (table.at.seats[seat].cash >= table.thresholds.to_spend[seat]) {
    Threshold threshold;
    const int deed = table.players[seat].next_outlay(table.at, threshold);
    if (deed == Deeds::kNone) {
      table.thresholds.to_spend[seat] = threshold.cash;
      return;
    }
    if (has(table.at.mortgaged, deed)) {
      lift_mortgage(table, seat, deed, table.deed(deed).redemption());
    } else {
      builder.buy_building(deed);
    }
  }
}

Money worth_of(const Table& table, int seat) {
  Money worth = table.at.seats[seat].cash;
  for (const int number : Members(table.at.seats[seat].deeds)) {
    const Deed& deed = table.deed(number);
    worth += deed.price + (table.at.level[number] * deed.house_cost);
    if (has(table.at.mortgaged, number)) worth -= deed.mortgage;
  }
  return worth;
}

std::string turn_heading(const Table& table) {
  const int seat = table.at.mover;
  return fmt::format("Round {}, {}, with {}{}.", table.at.round, object(seat),
                     sum_text(table.at.seats[seat].cash), table.in_jail(seat) ? ", in jail" : "");
}

std::string closing_line(const Table& table) {
  if (table.decided()) return fmt::format("{} wins.", subject(first_of(table.at.playing)));
  return fmt::format("The game is unfinished after {}.", counted(table.game.max_rounds, "round"));
}

}  // namespace alea::sim::monopoly
