#include "games/monopoly/sim/market.hpp"

#include "games/monopoly/sim/debts.hpp"
#include "games/monopoly/trades.hpp"

namespace alea::sim::monopoly {
namespace {

// The lesser of `wish` and all that the seat could raise.
Money affordable(const Table& table, int seat, Money wish) {
  return wish <= table.at.seats[seat].cash ? wish : std::min(wish, liquidation_value(table, seat));
}

void sell_deed(Table& table, int seat, int deed, Money price, const char* how) {
  table.say([&] {
    return fmt::format("  {} buys {} {}for {}.", seat_text(seat), table.deed(deed).name, how,
                       money_text(price));
  });
  charge(table, seat, kBank, price);
  table.history.outlay[deed] += price;
  table.hand_over(only(deed), seat);
}

void carry_out(Table& table, int seat, const Trade& trade) {
  table.say([&] {
    Names given = table.deeds.names_in(trade.gives);
    given.push_back(money_text(trade.price));
    return fmt::format("  {} gives {} {} for {}.", seat_text(seat), party_text(trade.partner),
                       join_last(given, "and"), join_last(table.deeds.names_in(trade.gets), "and"));
  });
  table.transfer(seat, trade.partner, trade.price);
  table.hand_over(trade.gets, seat);
  table.hand_over(trade.gives, trade.partner);
  take_over_mortgages(table, seat, trade.gets);
  take_over_mortgages(table, trade.partner, trade.gives);
  ++table.history.trades;
}

}  // namespace

void offer_deed(Table& table, int seat, int deed) {
  const Money price = table.deed(deed).price;
  if (affordable(table, seat, price) == price && table.players[seat].buys(table.at, deed)) {
    sell_deed(table, seat, deed, price, "");
  } else if (table.game.auctions) {
    auction(table, deed);
  }
}

void auction(Table& table, int deed) {
  Bids bids;
  for_each_seat(table.at, [&](int seat) {
    bids.add(seat, affordable(table, seat, table.players[seat].bid(table.at, deed)));
  });
  if (bids.winner() != kBank) {
    sell_deed(table, bids.winner(), deed, bids.price(), "at auction ");
  } else {
    table.say([&] { return fmt::format("  Nobody bids for {}.", table.deed(deed).name); });
  }
}

void make_trades(Table& table, int seat) {
  if (!table.game.trading) table.thresholds.to_trade[seat] = kNever;
  while (table.at.seats[seat].cash >= table.thresholds.to_trade[seat]) {
    Threshold threshold;
    const auto trade = best_trade(table.at, seat, table.players, table.deeds, threshold);
    if (!trade) {
      table.thresholds.to_trade[seat] = threshold.cash;
      return;
    }
    carry_out(table, seat, *trade);
  }
}

}  // namespace alea::sim::monopoly
