// What every choice in one turn is worth, when the choices after it are the best.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "alea/exact/games/yahtzee/cards.hpp"
#include "alea/exact/games/yahtzee/lanes.hpp"
#include "alea/exact/games/yahtzee/rewards.hpp"

namespace alea::exact::yahtzee {

// The rewards that the best play can still expect from each scorecard, at the start of a turn.
struct Prospects {
  double of(const Scorecard& card) const { return to_come[cards.index().number(card)]; }

  Cards cards;
  Rewards rewards;
  std::vector<double> to_come = std::vector<double>(cards.index().size);
};

// The worth of the choices with some number of rolls left.
struct Stage {
  int rolls_left;
  const Lanes* options;  // by the number of the dice kept or, with no rolls left, of the entry
  const Lanes* best;     // by the number of the dice showing
};

// For the scorecards of one page.
class Weigher {
 public:
  // With no prospects, only the points in this turn's box count.
  Weigher(const Scoring& scoring, BoxSet open, const Prospects* prospects);

  // The worth of up to kLanes cards before their first roll. `watch` sees each stage on the way.
  Lanes weigh(std::span<const Scorecard> cards,
              const std::function<void(const Stage&)>& watch = {}) const;

  // Also writes the best choices into the cards' rows. Among equals it takes the first box, or the
  // most dice and then those that compare higher.
  Lanes weigh_and_choose(std::span<const Scorecard> cards, const ChoiceTable& table) const;

 private:
  void weigh_entries(std::span<const Scorecard> cards, Lanes* worth) const;

  const Scoring& scoring_;
  BoxSet open_;
  const Prospects* prospects_;
  Lists offers_;  // for each hand, the entries that it may make, the last box first
};

// Calls `each` with consecutive parts that fit the lanes, and the place where each starts.
template <class Each>
void in_lanes(std::span<const Scorecard> cards, Each each) {
  for (std::size_t first = 0; first < cards.size(); first += kLanes) {
    each(cards.subspan(first, std::min(kLanes, cards.size() - first)), first);
  }
}

}  // namespace alea::exact::yahtzee
