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
    const float& chance(int need) const { return chances[std::clamp(need - least, -1, size())]; }
    int size() const { return most - least + 1; }
    bool is_undecided(int need) const {
      return need >= least && need <= most && chances[need - least] > 0;
    }

    int least = 0;
    int most = -1;
    double mean = 0;  // the points to come, under play for the mean score
    float* chances =
        nullptr;  // between a 1 and a 0, which stand for all lower and all higher needs
  };

  // An entry that a scorecard may take, and what follows.
  struct Successor {
    int entry;
    int points;          // with bonuses
    std::uint32_t card;  // its number
    bool upper_bonus, yahtzee_bonus;
  };

  // Solves the game from this scorecard and need. Throws TooLarge.
  TargetValues(const Yahtzee& game, const Scorecard& start, int need);

  const Scoring& scoring() const { return scoring_; }
  const StateSpace& states() const { return states_; }
  const Row& row(const Scorecard& card) const { return rows_[states().index().number(card)]; }
  const Row& row(const Successor& next) const { return rows_[next.card]; }
  std::size_t size() const { return size_; }
  // No game earns more than this from the start.
  int most_to_come() const { return most_to_come_; }
  Digest digest() const;

  // The chance after each keep or, with no rolls left, after each entry.
  std::vector<double> option_chances(const Scorecard& card, int need, int rolls_left) const;

  // Replaces the contents of `found`.
  void list_successors(const Scorecard& card, std::vector<Successor>& found) const;

 private:
  std::size_t bytes() const { return (size_ + (2 * rows_.size())) * sizeof(float); }
  void size_rows(const Scorecard& start, int need);
  // Returns the number of its states.
  std::size_t solve_block(BoxSet open);

  Scoring scoring_;
  StateSpace states_;
  std::vector<Row> rows_;
  std::size_t size_ = 0;
  int most_to_come_ = 0;
  std::shared_ptr<void> chances_;
};

}  // namespace alea::exact::yahtzee
