#include "games/monopoly/sim/buildings.hpp"

#include "games/monopoly/sim/market.hpp"

namespace alea::sim::monopoly {
namespace {

std::string level_text(int level) { return level == kHotel ? "a hotel" : counted(level, "house"); }

void build(Table& table, int seat, int street, Money price, const char* how) {
  table.transfer(seat, kBank, price);
  table.history.outlay[street] += price;
  table.set_level(street, table.at.level[street] + 1);
  table.say([&] {
    return fmt::format("  {} builds {} up to {} {}for {}.", seat_text(seat),
                       table.deed(street).name, level_text(table.at.level[street]), how,
                       money_text(price));
  });
}

void sell_down_to(Table& table, int seat, int street, int level) {
  const Money proceeds = (table.at.level[street] - level) * resale_price(table.deed(street));
  table.transfer(kBank, seat, proceeds);
  table.set_level(street, level);
  table.say([&] {
    return fmt::format("  {} sells {} down to {} for {}.", seat_text(seat), table.deed(street).name,
                       level_text(level), money_text(proceeds));
  });
}

// A hotel cannot be broken into four houses, so the whole colour comes down to what its own houses
// and the bank's can cover evenly. The later streets take the odd houses.
void sell_down_in_a_shortage(Table& table, int seat, DeedSet colour) {
  table.say([] { return "  The bank has too few houses to break up a hotel."; });
  int houses = table.at.houses;
  for (const int street : Members(colour)) houses += table.at.level[street] % kHotel;
  int streets = size_of(colour);
  for (const int street : Members(colour)) {
    const int level = houses / streets--;
    houses -= level;
    if (level < table.at.level[street]) sell_down_to(table, seat, street, level);
  }
}

}  // namespace

void Builder::buy_building(int street) {
  const bool for_hotels = table_.at.level[street] == kHousesInAHotel;
  int& left = for_hotels ? uncontested_hotels_ : uncontested_houses_;
  if (left == 0) left = uncontested(table_.at.stock_for(street), for_hotels);
  if (left == 0) return auction(for_hotels);
  --left;
  build(table_, seat_, street, table_.deed(street).house_cost, "");
}

// How many buildings the seat may buy without an auction: none, if the seats together want more
// than the bank has.
int Builder::uncontested(int stock, bool for_hotels) const {
  const Position& at = table_.at;
  int left = stock;
  for (const int rival : Members(at.rivals_of(seat_))) {
    if (at.seats[rival].cash < table_.thresholds.to_spend[rival]) continue;
    left -= table_.players[rival].demand(at, for_hotels).count;
  }
  return left == stock || table_.players[seat_].demand(at, for_hotels).count <= left ? left : 0;
}

void Builder::auction(bool for_hotels) {
  std::array<int, kMostSeats> sites{};
  Bids bids;
  for_each_seat(table_.at, [&](int bidder) {
    const Demand demand = table_.players[bidder].demand(table_.at, for_hotels);
    sites[bidder] = demand.street;
    bids.add(bidder, demand.limit);
  });
  const int site = sites[bids.winner()];
  const Money price = std::max(bids.price(), table_.deed(site).house_cost);
  build(table_, bids.winner(), site, price, "at auction ");
}

void sell_building(Table& table, int seat, int street) {
  if (table.at.level[street] == kHotel && table.at.houses < kHousesInAHotel) {
    sell_down_in_a_shortage(table, seat, table.deed(street).peers);
  } else {
    sell_down_to(table, seat, street, table.at.level[street] - 1);
  }
}

void clear_buildings(Table& table, int seat) {
  for (const int street : Members(table.at.seats[seat].deeds & table.at.built())) {
    sell_down_to(table, seat, street, 0);
  }
}

}  // namespace alea::sim::monopoly
