// The outcomes of a whole game under one policy, found by pushing the state distribution forward
// one turn at a time.
#pragma once

#include <functional>
#include <numeric>
#include <optional>
#include <vector>

#include "core/solution.hpp"
#include "games/yahtzee/exact/state_space.hpp"
#include "games/yahtzee/exact/turn.hpp"

namespace alea::exact::yahtzee {

// A probability mass function on consecutive integers. Its total may be less than 1.
struct Pmf {
  int end() const { return least + static_cast<int>(chances.size()); }
  double total() const { return std::accumulate(chances.begin(), chances.end(), 0.0); }

  double mean() const {
    double sum = 0;
    for (int value = least; value < end(); ++value) sum += value * chances[value - least];
    return sum;
  }

  // Adds `share` times another, moved up by `shift`. This one's range must cover it.
  void add(const Pmf& other, double share, int shift) {
    double* to = chances.data() + (other.least + shift - least);
    for (std::size_t i = 0; i < other.chances.size(); ++i) to[i] += share * other.chances[i];
  }

  int least = 0;
  std::vector<double> chances;
};

struct Outcomes {
  std::vector<std::vector<double>> entries;  // the chance of each entry, by turn
  Pmf upper_bonus;                           // 1 if it is earned
  Pmf yahtzee_bonuses;
  std::optional<Pmf> scores;  // empty if not requested, or too costly
  double tolerance = 0;       // of any chance
  double steps = 0;           // that it took
};

Pmf points_in_box(int box, const Scoring& scoring, const Outcomes& outcomes);

// A total that is never negative, and that each entry adds to.
struct Total {
  int at_start = 0;
  std::function<int(const Entry&, const Effect&)> step;
};

// The states of one block that the policy reaches, with the probability and the moves of each.
struct Occupancy {
  std::vector<Scorecard> cards;
  std::vector<double> chances;
  std::vector<const Moves*> moves;
};

struct FirstTurn {
  Scorecard card;
  Moves moves;
};

struct ForwardOptions {
  Effort effort;
  bool scores = true;
  std::function<void(const Occupancy&)> watch;  // may be empty; called on any thread
  // Starts from a later scorecard, with the moves of its turn given. The result is then
  // meaningless, and only `watch` is of use.
  std::optional<FirstTurn> first_turn;
  // Takes the place of the score, and is never dropped for its cost.
  std::optional<Total> total;
};

// Keeps only what the bonuses and the policy depend on.
Abstraction abstraction_for(const Yahtzee& game, const YahtzeePolicy& policy);

// Throws TooLarge if the effort is exceeded even without the distribution of the score.
Outcomes forward_pass(const Scoring& scoring, const YahtzeePolicy& policy,
                      const ForwardOptions& options);

}  // namespace alea::exact::yahtzee
