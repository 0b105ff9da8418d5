// Trades that complete colour sets, priced by Nash's bargaining solution.
#pragma once

#include <optional>

#include "games/monopoly/player.hpp"

namespace alea::monopoly {

// As its proposer sees it.
struct Trade {
  int partner;
  DeedSet gets;
  DeedSet gives = 0;
  Money price = 0;    // the cash that goes with `gives`
  Money surplus = 0;  // what the two gain between them
};

// The trade of the greatest surplus that this seat can pay for, and that both sides agree to. It
// gets the rest of a colour for cash, or for the rest of another colour and cash. A trade in which
// cash would flow the other way is the partner's to propose.
std::optional<Trade> best_trade(const Position& at, int seat, const Players& players,
                                const Deeds& deeds, Threshold& threshold);

}  // namespace alea::monopoly
