#include "games/monopoly/trades.hpp"

#include "games/bargaining/nash.hpp"

namespace alea::monopoly {
namespace {

class Trader {
 public:
  Trader(const Position& at, int seat, const Players& players, const Deeds& deeds)
      : at_(at), seat_(seat), players_(players), deeds_(deeds) {}

  // Before any cash changes hands, what the two would gain between them.
  Money surplus(int partner, DeedSet gets, DeedSet gives) const {
    return gain(seat_, gets, gives) + gain(partner, gives, gets);
  }

  Trade priced(int partner, DeedSet gets, DeedSet gives, Money surplus) const {
    const Money own_gain = gain(seat_, gets, gives) + book_value(gets) - book_value(gives);
    const double kept = nash_split(0.0, static_cast<double>(surplus), power_against(partner));
    return {partner, gets, gives, own_gain - rounded(kept), surplus};
  }

  bool agreed(const Trade& trade, Threshold& threshold) const {
    const auto [partner, gets, gives, price, surplus] = trade;
    const Money outlay = price + interest_on(gets);
    const Money partner_outlay = interest_on(gives) - price;
    return players_[seat_].spends({Decision::trade, seat_, first_of(gets), outlay, gets, gives},
                                  true, at_, threshold) &&
           at_.seats[partner].cash >= partner_outlay &&
           players_[partner].accepts(
               {Decision::trade, partner, first_of(gets), partner_outlay, gives, gets}, at_);
  }

 private:
  Money interest_on(DeedSet received) const {
    Money interest = 0;
    for (const int deed : Members(received & at_.mortgaged)) interest += deeds_[deed].interest;
    return interest;
  }

  Money book_value(DeedSet set) const {
    Money value = 0;
    for (const int deed : Members(set)) {
      value += deeds_[deed].price - (has(at_.mortgaged, deed) ? deeds_[deed].mortgage : 0);
    }
    return value;
  }

  Money premium_on(DeedSet part, int seat) const {
    return part == 0 ? 0 : players_[seat].premium(deeds_[first_of(part)].group);
  }

  // A seat's gain, apart from the deeds' book values. It subtracts its own valuation of the
  // partner's new set, divided by the number of players left.
  Money gain(int seat, DeedSet gets, DeedSet gives) const {
    const Money minded =
        rounded(players_[seat].style().rivalry * static_cast<double>(premium_on(gives, seat)));
    return premium_on(gets, seat) - (minded / players_left_) - interest_on(gets);
  }

  double power_against(int partner) const {
    const double own = players_[seat_].style().power;
    const double both = own + players_[partner].style().power;
    return both > 0 ? own / both : 0.5;
  }

  const Position& at_;
  int seat_;
  const Players& players_;
  const Deeds& deeds_;
  int players_left_ = size_of(at_.playing);
};

}  // namespace

std::optional<Trade> best_trade(const Position& at, int seat, const Players& players,
                                const Deeds& deeds, Threshold& threshold) {
  if ((at.seats[seat].deeds & at.split) == 0 || !players[seat].style().trades) return std::nullopt;
  const Trader trader(at, seat, players, deeds);
  std::optional<Trade> best;
  const auto consider = [&](int partner, DeedSet gets, DeedSet gives) {
    const Money surplus = trader.surplus(partner, gets, gives);
    if (surplus <= (best ? best->surplus : 0)) return;
    const Trade trade = trader.priced(partner, gets, gives, surplus);
    if (trade.price >= 0 && trader.agreed(trade, threshold)) best = trade;
  };

  const DeedSet own = at.seats[seat].deeds;
  // Calls `each` with the colours among these deeds that `buyer` would pay to complete.
  const auto for_colours = [&](DeedSet among, int buyer, const auto& each) {
    while (among != 0) {
      const Deed& deed = deeds[first_of(among)];
      among &= ~deed.peers;
      if (players[buyer].premium(deed.group) > 0) each(deed.peers);
    }
  };
  for_colours(own & at.split, seat, [&](DeedSet colour) {
    const int partner = at.owner[first_of(colour & ~own)];
    if (!players[partner].style().trades) return;
    consider(partner, colour & ~own, 0);
    for_colours(at.seats[partner].deeds & at.split & ~colour, partner, [&](DeedSet other) {
      if ((other & own) != 0) consider(partner, colour & ~own, other & own);
    });
  });
  return best;
}

}  // namespace alea::monopoly
