// What the nodes of a graph with no clock are worth in a metric that is a mean or a chance.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "alea/exact/graph.hpp"
#include "alea/exact/minimax.hpp"
#include "alea/model/explanation.hpp"

namespace alea::exact {

// A node, and the total of the metric's variable on arriving there.
struct Position {
  NodeId node = 0;
  std::uint32_t total = 0;
};

// A graph in which the metric is the mean sum of what the nodes gain. For a chance, a node is split
// by the total so far, and ends the game once that total has settled the matter.
struct MetricGraph {
  Graph graph;
  std::vector<double> gains;
  std::vector<Position> positions;  // in the graph that it was made from
};

// Of all that can follow `start`, which becomes node 0 and keeps the order of its edges.
MetricGraph metric_graph(const Graph& graph, const Metric& metric, Position start = {});

// From this total up, all are the same to a chance. It is 0 for a mean.
std::uint32_t settling_total(const Metric& metric);

// The least and the most that the variable of a chance can have reached at any of these nodes.
struct Totals {
  std::uint32_t least, most;  // no more than the settling total
};
Totals totals_at(const Graph& graph, const Metric& metric, std::span<const NodeId> nodes);

// The nodes that have some way to an end.
std::vector<bool> can_end(const Graph& graph);

// What a game is worth if it takes each edge of node 0, in a graph with no open choices. Where
// play can then go on for ever, the cell says so.
std::vector<Cell> played_values(Graph graph, std::span<const double> gains);
std::vector<Cell> played_values(const Graph& graph, const Metric& metric, std::uint32_t total = 0);

// The play of a chooser who wants the metric high (sign 1) or low (-1). Worths are times the sign.
BoundedPlay best_play(const MetricGraph& scored, double sign);

// What a game is worth if it takes each edge of `start`, with that play after it.
std::vector<Cell> best_values(const Graph& graph, const Metric& metric, double sign,
                              Position start);

// What a single record, which ends the game, makes of the metric.
double final_value(const Metric& metric, std::int64_t total);

}  // namespace alea::exact
