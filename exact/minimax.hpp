// The best play of one player, or of two who are opposed, with a guaranteed bound on its error.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "exact/component_game.hpp"
#include "exact/graph.hpp"
#include "exact/optimise.hpp"

namespace alea::exact {

struct BoundedPlay {
  std::vector<double> values;  // by node
  std::vector<float> error;    // bound on the distance from the true value
  Choices choices;             // the first action tied with the best; with these, games end
};

// `rewards` has the reward of each node. Throws NeverEnds if a node has no path to an end.
BoundedPlay minimax(const Graph& graph, std::span<const double> rewards);
BoundedPlay minimax(const GraphView& graph, const std::function<double(NodeId)>& reward_of);

}  // namespace alea::exact
