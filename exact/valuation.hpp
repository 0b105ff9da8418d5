// The values of the nodes of a graph with no clock, in a metric that is a mean or a probability.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/explanation.hpp"
#include "exact/graph.hpp"
#include "exact/minimax.hpp"

namespace alea::exact {

// A node, and the total of the metric's variable on arriving there.
struct Position {
  NodeId node = 0;
  std::uint32_t total = 0;
};

// A graph in which the metric is the expected total reward. For a probability, each node is split
// by the variable's total so far, and the game ends once that total decides the event.
struct MetricGraph {
  Graph graph;
  std::vector<double> rewards;
  std::vector<Position> positions;  // in the graph that it was made from
};

// Covers all that is reachable from `start`, which becomes node 0 and keeps its edges' order.
MetricGraph metric_graph(const Graph& graph, const Metric& metric, Position start = {});

// The total from which higher totals no longer change a probability's event. It is 0 for a mean.
std::uint32_t deciding_total(const Metric& metric);

// The least and the most that the variable of a chance can have reached at any of these nodes.
struct Totals {
  std::uint32_t least, most;  // no more than the settling total
};
Totals totals_at(const Graph& graph, const Metric& metric, std::span<const NodeId> nodes);

// The nodes that have some way to an end.
std::vector<bool> can_end(const Graph& graph);

// The value of each action at node 0, in a graph whose choices are fixed. Where play can then go on
// for ever, the cell says so.
std::vector<Cell> played_values(Graph graph, std::span<const double> rewards);
std::vector<Cell> played_values(const Graph& graph, const Metric& metric, std::uint32_t total = 0);

// Optimal play to maximise (sign 1) or minimise (-1) the metric. Values are multiplied by the sign.
BoundedPlay best_play(const MetricGraph& scored, double sign);

// A value from best_ending_play().
Cell cell_of_value(double value);

// The value of each action at `start`, with optimal play after it.
std::vector<Cell> best_values(const Graph& graph, const Metric& metric, double sign,
                              Position start);

// The metric's value for a game whose variable ends at this total.
double final_value(const Metric& metric, std::int64_t total);

}  // namespace alea::exact
