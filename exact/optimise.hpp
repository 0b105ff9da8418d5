// The best choices in a graph.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "alea/exact/components.hpp"
#include "alea/exact/graph.hpp"

namespace alea::exact {

// Aims to make high, the most important first; a later one only breaks ties. A chance that can be
// near 1 should be followed by minus its complement, which still has digits there.
using Worth = std::array<double, 4>;

// Whether `a` is better by more than rounding could explain.
bool is_better(const Worth& a, const Worth& b);

// What a record adds to the worth of a game.
using Payoff = std::function<Worth(const Record&)>;

// At each choice node, the position of the edge taken.
using Choices = std::vector<std::uint32_t>;

struct BestPlay {
  std::vector<Worth> worth;  // by node
  Choices choices;
};

// Optimises one graph for any number of payoffs.
class Optimiser {
 public:
  explicit Optimiser(const Graph& graph);

  // Of equally good edges, the first is taken. In a graph with cycles, going round one must cost
  // something; NeverEnds is thrown if no choices can end the game.
  BestPlay optimise(const Payoff& payoff) const;

  // The worth of every node when these choices are made.
  std::vector<Worth> follow(const Choices& choices, const Payoff& payoff) const;

 private:
  BestPlay induct(const Payoff& payoff) const;
  BestPlay improve(const Payoff& payoff) const;

  const Graph& graph_;
  Components components_;
};

}  // namespace alea::exact
