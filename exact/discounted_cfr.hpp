// Discounted counterfactual regret minimisation (Brown and Sandholm, 2019), on the sequence form.
#pragma once

#include <cstdint>
#include <vector>

#include "exact/sequence_form.hpp"

namespace alea::exact {

// Each sum is taken in one order, so the result does not depend on the threads.
class DiscountedCfr {
 public:
  explicit DiscountedCfr(const SequenceForm& game) : players_{Player(game, 0), Player(game, 1)} {}

  // Updates the first player, and then the second against that.
  void iterate();
  int iterations() const { return iterations_; }

  // The average is what converges, but in some games the latest plan gets there sooner.
  const RealisationPlan& average(int player) const { return players_[player].average; }
  const RealisationPlan& latest(int player) const { return players_[player].plan; }

 private:
  // What the past is multiplied by.
  struct Discounts {
    double gains, losses, average;
  };

  struct Player {
    Player(const SequenceForm& game, int player);

    void find_values(const RealisationPlan& other, std::size_t part);
    void update(const std::vector<InformationSet>& sets, Discounts discounts);

    // Its payoffs, as a sparse matrix with a row for each of its sequences.
    std::vector<std::uint32_t> row_starts, columns;
    std::vector<double> amounts;
    // The rows, and whole subtrees of its sets, in parts for the threads.
    std::vector<std::uint32_t> row_parts;
    std::vector<std::vector<InformationSet>> subtrees;

    std::vector<double> values, regrets;  // by sequence
    Behaviour behaviour;
    RealisationPlan plan, average;
  };

  std::array<Player, 2> players_;
  int iterations_ = 0;
};

}  // namespace alea::exact
