// How deeds are bought, auctioned and traded.
#pragma once

#include "alea/sim/games/monopoly/table.hpp"

namespace alea::sim::monopoly {

// To the seat that has landed on it, and then by auction.
void offer_deed(Table& table, int seat, int deed);

void auction(Table& table, int deed);

// Makes every trade that the seat proposes.
void make_trades(Table& table, int seat);

}  // namespace alea::sim::monopoly
