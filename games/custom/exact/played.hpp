// An unfolded game as a graph.
#pragma once

#include <functional>
#include <vector>

#include "alea/exact/graph.hpp"
#include "alea/model/games/own/unfolding.hpp"

namespace alea::exact {

// Of one whose choices are all made.
Graph played_graph(const Unfolding& all);

// Node for node.
Graph open_graph(const Unfolding& all);

// What a decided policy takes at an open choice.
std::uint32_t option_taken(const OwnGame& game, const Unfolding& all, Unfolding::Id choice,
                           const OwnPolicy& policy);

// The options that are taken at an open choice, each as often.
using Taken = std::function<std::vector<std::uint32_t>(NodeId choice)>;

// The mean visits to each node that comes up, in the order of the nodes.
using Met = std::vector<std::pair<NodeId, double>>;
Met nodes_met(const Graph& graph, const Taken& taken = {});

}  // namespace alea::exact
