// How deeds are bought, auctioned and traded.
#pragma once

#include "games/monopoly/sim/table.hpp"

namespace alea::sim::monopoly {

// An English auction in steps of 1, resolved directly from the bidders' limits.
// Of equal limits, the first to be given wins.
class Bids {
 public:
  void add(int seat, Money limit) {
    runner_up_ = std::max(runner_up_, std::min(limit, highest_));
    if (limit <= highest_) return;
    highest_ = limit;
    winner_ = seat;
  }

  // kBank if nobody bid.
  int winner() const { return winner_; }

  Money price() const { return std::min(highest_, runner_up_ + 1); }

 private:
  int winner_ = kBank;
  Money highest_ = 0;
  Money runner_up_ = 0;
};

// Offers a deed to the seat that landed on it, and auctions it if that seat does not buy.
void offer_deed(Table& table, int seat, int deed);

void auction(Table& table, int deed);

// Makes every trade that the seat proposes.
void make_trades(Table& table, int seat);

}  // namespace alea::sim::monopoly
