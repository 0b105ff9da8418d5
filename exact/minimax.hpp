// The best play of one player, or of two who are opposed, with a guaranteed bound on its error.
#pragma once

#include <span>
#include <vector>

#include "core/error.hpp"
#include "exact/graph.hpp"
#include "exact/optimise.hpp"

namespace alea::exact {

struct BoundedPlay {
  std::vector<double> values;  // by node
  std::vector<double> error;   // bound on the distance from the true value
  Choices choices;             // the first action tied with the best; with these, games end
};

// Thrown when optimal players can take this edge, and others like it, to keep the game from ending.
struct Stalls : NeverEnds {
  Stalls(NodeId at, std::uint32_t by)
      : NeverEnds("the best play may never end"), node(at), edge(by) {}

  NodeId node;
  std::uint32_t edge;
};

// `rewards` has the reward of each node. Every node must have a path to an end.
BoundedPlay minimax(const Graph& graph, std::span<const double> rewards);

}  // namespace alea::exact
