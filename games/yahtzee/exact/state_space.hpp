// The scorecards that can follow from one, with those that play alike taken as one.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "alea/exact/games/yahtzee/hands.hpp"

namespace alea::exact::yahtzee {

// What sets two scorecards with the same open boxes apart.
struct Detail {
  enum class Upper : std::uint8_t {
    nothing,
    // The fewest further points that earn the bonus. Totals that have it, or never can, are alike.
    need,
    total,
  };

  Upper upper = Upper::nothing;
  bool yahtzee_scored = false;
};

// All that the bonuses depend on.
Detail detail_of_rules(const Yahtzee& game);

// The sums that these upper boxes can hold, in ascending order.
std::vector<int> upper_sums(BoxSet boxes);

class Cards {
 public:
  Cards(const Yahtzee& game, const Scorecard& start, const Detail& detail);

  const CardIndex& index() const { return index_; }
  // The sets of open boxes, by the turns played since the start.
  const std::vector<std::vector<BoxSet>>& turns() const { return turns_; }
  // A page is the cards with these boxes open.
  std::vector<Scorecard> page(BoxSet open) const;
  std::size_t place_on_page(const Scorecard& card) const {
    const std::vector<int>& totals = totals_[card.open & kUpperBoxes];
    return index_.upper_part(card) - index_.upper_part({card.open, totals[0]}) +
           (card.yahtzee_scored && is_either(card.open) ? totals.size() : 0);
  }

 private:
  void add_columns(const Yahtzee& game, BoxSet upper_open, Detail::Upper detail, std::size_t first);
  // Whether the Yahtzee box may or may not have scored.
  bool is_either(BoxSet open) const { return (scorable_ & ~open) != 0; }

  Scorecard start_;
  BoxSet scorable_;  // the Yahtzee box, if it starts open and its points matter
  CardIndex index_;
  std::vector<std::vector<BoxSet>> turns_;
  // By the open upper boxes and the column: the lowest total that stands for it.
  std::array<std::vector<int>, kUpperBoxes + 1> totals_;
};

}  // namespace alea::exact::yahtzee
