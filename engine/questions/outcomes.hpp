// The exact distribution of one variable, or of a pair, over the games that count.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "exact/joint.hpp"

namespace alea {

struct CountedOutcomes {
  struct Outcome {
    exact::Number chance;  // given that the game counts
    std::int64_t units;    // of the first variable
    exact::Number x, y;    // the two in real units, and not rounded
  };

  std::vector<Outcome> all;  // by ascending units; empty if no game counts
  double counted = 0;        // the chance that a game does
  double missing = 0;        // of the outcomes too rare to follow, as a share of that
  double tolerance = 0;      // of a chance
  double rounding = 0;       // of a value
};

// Derives these from the joint distributions of the game's own variables.
class OutcomeFinder {
 public:
  OutcomeFinder(std::span<const Variable> variables, exact::JointSolver& solver)
      : variables_(variables), solver_(solver) {}

  // Throws TooLarge. It lasts until the next call.
  const CountedOutcomes& of(int variable, std::optional<int> partner);

  // The means of the game's own variables where this one is 1. Null if the solver has no short way
  // to them.
  const exact::ConditionalMeans* means_given(int condition);

 private:
  using Pair = std::pair<int, std::optional<int>>;

  const exact::JointDistribution& joint_of(const std::vector<int>& own);

  std::span<const Variable> variables_;
  exact::JointSolver& solver_;
  std::map<std::vector<int>, exact::JointDistribution> joints_;
  std::map<std::vector<int>, TooLarge> refusals_;
  std::map<int, std::optional<exact::ConditionalMeans>> means_;
  std::optional<Pair> last_pair_;
  CountedOutcomes last_;
};

}  // namespace alea
