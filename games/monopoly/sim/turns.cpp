#include "games/monopoly/sim/turns.hpp"

#include "games/monopoly/sim/buildings.hpp"

namespace alea::sim::monopoly {

std::vector<Stop> track_of(const Monopoly& game) {
  const int size = game.board().size();
  std::vector<Stop> track;
  for (int distance = 0; distance < size + std::max(size, 2 * kSides); ++distance) {
    const int square = distance % size;
    const bool doubled = game.double_salary && square == 0 && distance > 0;
    track.push_back({.salary = game.salary * ((distance / size) + int{doubled}),
                     .square = square,
                     .deed = game.deeds->on_square[square],
                     .type = game.board().squares[square].type});
  }
  return track;
}

void manage_properties(Table& table, int seat) {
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
    } else if (has(table.at.seats[seat].in_sets, deed)) {
      builder.buy_building(deed);
    } else {
      mortgage(table, seat, deed);
    }
  }
}

Money net_worth_of(const Table& table, int seat) {
  Money net_worth = table.at.seats[seat].cash;
  for (const int number : Members(table.at.seats[seat].deeds)) {
    const Deed& deed = table.deed(number);
    net_worth += deed.price + (table.at.level[number] * deed.house_cost);
    if (has(table.at.mortgaged, number)) net_worth -= deed.mortgage;
  }
  return net_worth;
}

std::string turn_heading(const Table& table) {
  const int seat = table.at.mover;
  return fmt::format("Round {}, {}, with {}{}.", table.at.round, party_text(seat),
                     money_text(table.at.seats[seat].cash), table.in_jail(seat) ? ", in jail" : "");
}

std::string closing_line(const Table& table) {
  if (table.decided()) return fmt::format("{} wins.", seat_text(first_of(table.at.playing)));
  return fmt::format("The game is unfinished after {}.", counted(table.game.max_rounds, "round"));
}

}  // namespace alea::sim::monopoly
