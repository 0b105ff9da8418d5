// The best chance of reaching a final score, from every scorecard and score so far.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "core/digest.hpp"
#include "games/yahtzee/exact/backup.hpp"

namespace alea::exact::yahtzee {

// A state is a scorecard and its need: the target less the points so far, bonuses included. It is
// decided if the target is certain however the rest is played, or is out of reach.
class TargetValues {
 public:
  // The chances are floats, which halves the time and the memory. A choice can then be wrong only
  // between options this close, so the strategy's own chance is far nearer the best than this.
  static constexpr double kTolerance = 1e-6;

  // The chances of one scorecard. Only the needs that can arise and are undecided are stored.
  struct Row {
    float chance(int need) const {
      if (need < least) return 1;
      return need > most ? 0 : chances[need - least];
    }
    std::size_t size() const { return std::max(0, most - least + 1); }
    bool is_undecided(int need) const {
      return need >= least && need <= most && chances[need - least] > 0;
    }

    int least = 0;
    int most = -1;
    float* chances = nullptr;
  };

  // An entry that a scorecard may take, and what follows.
  struct Successor {
    int entry;
    int points;  // with bonuses
    Effect effect;
    const Row* row;
    double mean;  // these points and the rest, under play for the mean score
  };

  // Solves the game from this scorecard and need. Throws TooLarge.
  TargetValues(const Yahtzee& game, const Scorecard& start, int need);

  const Scoring& scoring() const { return scoring_; }
  const StateSpace& states() const { return means_.states; }
  const Row& row(const Scorecard& card) const { return rows_[states().index().number(card)]; }
  std::size_t size() const { return size_; }
  Digest digest() const;

  // The chance after each keep or, with no rolls left, after each entry.
  std::vector<double> option_chances(const Scorecard& card, int need, int rolls_left) const;

  // Replaces the contents of `found`.
  void list_successors(const Scorecard& card, std::vector<Successor>& found) const;

 private:
  void size_rows(const Scorecard& start, int need);
  // Returns the number of its states.
  std::size_t solve_block(BoxSet open);

  Scoring scoring_;
  ValueFunction means_;
  std::vector<Row> rows_;
  std::size_t size_ = 0;
  std::shared_ptr<void> chances_;
};

}  // namespace alea::exact::yahtzee
