// Optimal policies in a graph.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "exact/components.hpp"
#include "exact/graph.hpp"

namespace alea::exact {

// Criteria to maximise, in lexicographic order: a later one only breaks ties. A probability that
// can be near 1 should be followed by minus its complement, which keeps its precision there.
using ValueTuple = std::array<double, 4>;

// Whether `a` is better by more than rounding could explain.
bool is_better(const ValueTuple& a, const ValueTuple& b);

// The reward of a record.
using RewardFunction = std::function<ValueTuple(const Record&)>;

// At each choice node, the position of the edge taken.
using Choices = std::vector<std::uint32_t>;

// The graph with those choices made: all of them, or only one player's.
Graph with_choices(const Graph& open, const Choices& choices,
                   std::optional<bool> only_opposed = std::nullopt);

struct BestPlay {
  std::vector<ValueTuple> values;  // by node
  Choices choices;
};

// Optimises one graph for any number of payoffs.
class Optimiser {
 public:
  explicit Optimiser(const Graph& graph);

  // Of equally good edges, the first is taken. In a graph with cycles, going round one must cost
  // something; NeverEnds is thrown if no choices can end the game.
  BestPlay optimise(const RewardFunction& payoff) const;

  // Policy evaluation: the value of every node under these choices.
  std::vector<ValueTuple> follow(const Choices& choices, const RewardFunction& payoff) const;

 private:
  BestPlay backward_induction(const RewardFunction& payoff) const;
  BestPlay policy_iteration(const RewardFunction& payoff) const;

  const Graph& graph_;
  Components components_;
};

}  // namespace alea::exact
