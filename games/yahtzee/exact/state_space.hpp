// The state space: the scorecards reachable from a given one, with equivalent ones merged.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/yahtzee/exact/hands.hpp"

namespace alea::exact::yahtzee {

// What distinguishes two states with the same open boxes.
struct Abstraction {
  enum class Upper : std::uint8_t {
    nothing,
    // The fewest further points that earn the bonus. Totals that already have it, or can never get
    // it, are merged.
    need,
    total,
  };

  Upper upper = Upper::nothing;
  bool yahtzee_scored = false;
};

// Keeps only what the bonuses depend on.
Abstraction abstraction_for_rules(const Yahtzee& game);

// The sums that these upper boxes can hold, in ascending order.
std::vector<int> upper_sums(BoxSet boxes);

class StateSpace {
 public:
  StateSpace(const Yahtzee& game, const Scorecard& start, const Abstraction& abstraction);

  const CardIndex& index() const { return index_; }
  // The sets of open boxes, by the turns played since the start.
  const std::vector<std::vector<BoxSet>>& turns() const { return turns_; }
  // A block is all the states that have the same boxes open.
  std::vector<Scorecard> block(BoxSet open) const;
  std::size_t place_in_block(const Scorecard& card) const {
    const std::vector<int>& totals = totals_[card.open & kUpperBoxes];
    return index_.upper_part(card) - index_.upper_part({card.open, totals[0]}) +
           (card.yahtzee_scored && splits_on_yahtzee(card.open) ? totals.size() : 0);
  }

 private:
  void add_columns(const Yahtzee& game, BoxSet upper_open, Abstraction::Upper abstraction,
                   std::size_t first);
  // Whether the block has states both with and without points in the Yahtzee box.
  bool splits_on_yahtzee(BoxSet open) const { return (scorable_ & ~open) != 0; }

  Scorecard start_;
  BoxSet scorable_;  // the Yahtzee box, if it starts open and its points matter
  CardIndex index_;
  std::vector<std::vector<BoxSet>> turns_;
  // By the open upper boxes and the column: the lowest of the totals merged into that column.
  std::array<std::vector<int>, kUpperBoxes + 1> totals_;
};

}  // namespace alea::exact::yahtzee
