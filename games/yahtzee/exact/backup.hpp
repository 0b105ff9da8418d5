// The Bellman backup over one turn: the value of every choice, with optimal play after it.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "games/yahtzee/exact/lanes.hpp"
#include "games/yahtzee/exact/rewards.hpp"
#include "games/yahtzee/exact/state_space.hpp"

namespace alea::exact::yahtzee {

// The expected future reward of each state under optimal play, at the start of a turn.
struct ValueFunction {
  double of(const Scorecard& card) const { return to_come[states.index().number(card)]; }

  StateSpace states;
  Rewards rewards;
  std::vector<double> to_come = std::vector<double>(states.index().size);
};

// The values of the choices with some number of rolls left.
struct Stage {
  int rolls_left;
  const Lanes* options;  // by the number of the dice kept or, with no rolls left, of the entry
  const Lanes* best;     // by the number of the dice showing
};

// Backs up the states of one block.
class Backup {
 public:
  // If `values` is null it is greedy: only the points in this turn's box count.
  Backup(const Scoring& scoring, BoxSet open, const ValueFunction* values);

  // The values of up to kLanes states before their first roll. `watch` is called for each stage.
  Lanes evaluate(std::span<const Scorecard> cards,
                 const std::function<void(const Stage&)>& watch = {}) const;

  // Also writes the best choices into the states' rows. Ties go to the first box, or to the keep
  // with the most dice and then the lexicographically highest.
  Lanes evaluate_and_choose(std::span<const Scorecard> cards, const ChoiceTable& table) const;

 private:
  void evaluate_entries(std::span<const Scorecard> cards, Lanes* value) const;

  const Scoring& scoring_;
  BoxSet open_;
  const ValueFunction* values_;
  Lists offers_;
};

// Calls `each` with every chunk of up to kLanes cards, and the index at which it starts.
template <class Each>
void in_lanes(std::span<const Scorecard> cards, Each each) {
  for (std::size_t first = 0; first < cards.size(); first += kLanes) {
    each(cards.subspan(first, std::min(kLanes, cards.size() - first)), first);
  }
}

}  // namespace alea::exact::yahtzee
