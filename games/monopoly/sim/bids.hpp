// An open auction that rises by one unit at a time, settled from the bidders' limits.
#pragma once

#include <algorithm>

#include "alea/model/games/monopoly/position.hpp"

namespace alea::sim::monopoly {

using namespace alea::monopoly;

// Calls `each` with the seats still playing, in the order of play from the one whose turn it is.
void round_the_table(const Position& at, const auto& each) {
  const std::uint64_t earlier = only(at.mover) - 1;
  for (const std::uint64_t part : {~earlier, earlier}) {
    for (const int seat : Members(at.playing & part)) each(seat);
  }
}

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

}  // namespace alea::sim::monopoly
