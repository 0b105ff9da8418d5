#include "exact/valuation.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>

#include "exact/components.hpp"
#include "exact/ending_play.hpp"
#include "exact/flow.hpp"
#include "exact/limits.hpp"

namespace alea::exact {
namespace {

constexpr NodeId kNodesBetweenChecks = 4096;

std::int64_t amount_added(const Graph& graph, NodeId id, const Metric& metric) {
  return amount_of(graph.records[graph.nodes[id].record], metric.variable);
}

std::uint32_t total_after(const Graph& graph, Position at, const Metric& metric) {
  return static_cast<std::uint32_t>(std::clamp<std::int64_t>(
      at.total + amount_added(graph, at.node, metric), 0, deciding_total(metric)));
}

// Marks every node from which a marked one can be reached.
std::vector<bool> leading_to(const Graph& graph, std::vector<bool> marked) {
  const Components parts = find_components(graph, std::vector<bool>(graph.nodes.size()));
  const auto leads = [&](NodeId id) {
    return marked[id] || std::ranges::any_of(graph.edges_of(id),
                                             [&](Edge edge) -> bool { return marked[edge.to]; });
  };
  auto cycle = parts.cycles.rbegin();
  for (std::size_t end = parts.order.size(); end > 0;) {
    const bool in_cycle = cycle != parts.cycles.rend() && cycle->end == end;
    const std::size_t begin = in_cycle ? (cycle++)->begin : end - 1;
    const auto nodes = std::span(parts.order).subspan(begin, end - begin);
    const bool any = std::ranges::any_of(nodes, leads);
    for (const NodeId id : nodes) marked[id] = any;
    end = begin;
  }
  return marked;
}

}  // namespace

double final_value(const Metric& metric, std::int64_t total) {
  if (metric.kind == MetricKind::chance) return metric.counts(total) ? 1 : 0;
  return metric.offset + (metric.scale * static_cast<double>(total));
}

std::uint32_t deciding_total(const Metric& metric) {
  if (metric.kind != MetricKind::chance) return 0;
  return static_cast<std::uint32_t>(metric.to == kNoLimit ? metric.from : metric.to + 1);
}

MetricGraph metric_graph(const Graph& graph, const Metric& metric, Position start) {
  MetricGraph scored;
  double edges = 0;
  const auto describe = [&](Position at, GraphBuilder<Position>& built) {
    if (metric.kind == MetricKind::chance && built.id() % kNodesBetweenChecks == 0) {
      require_room(built.id(), edges, "the game with a running total",
                   "compare with a smaller count, or make the game smaller");
    }
    const Node& node = graph.nodes[at.node];
    const std::uint32_t total = total_after(graph, at, metric);
    scored.positions.push_back(at);
    if (metric.kind != MetricKind::chance) {
      const std::int64_t amount = amount_added(graph, at.node, metric);
      scored.rewards.push_back(final_value(metric, amount) - (node.ends() ? 0 : metric.offset));
    } else if (node.ends() || (total == deciding_total(metric) && built.id() != 0)) {
      return scored.rewards.push_back(final_value(metric, total));
    } else {
      scored.rewards.push_back(0);
    }
    for (const Edge& edge : graph.edges_of(at.node)) built.like(graph, edge, {edge.to, total});
    edges += node.edge_count;
  };
  scored.graph = GraphBuilder<Position>(start, describe).take();
  for (NodeId id = 0; id < scored.graph.nodes.size(); ++id) {
    Node& node = scored.graph.nodes[id];
    const Node& origin = graph.nodes[scored.positions[id].node];
    node.choice = origin.choice && !node.ends();
    node.opposed = origin.opposed;
  }
  return scored;
}

Totals totals_at(const Graph& graph, const Metric& metric, std::span<const NodeId> nodes) {
  const Totals unreached = {deciding_total(metric), 0};
  const auto widened = [](Totals a, Totals b) {
    return Totals{std::min(a.least, b.least), std::max(a.most, b.most)};
  };
  std::vector<Totals> totals(graph.nodes.size(), unreached);
  totals[0] = {0, 0};
  std::vector<bool> is_waiting(graph.nodes.size());
  double steps = 0;
  for (std::deque<NodeId> waiting = {0}; !waiting.empty(); waiting.pop_front()) {
    const NodeId id = waiting.front();
    is_waiting[id] = false;
    const Totals after = {total_after(graph, {id, totals[id].least}, metric),
                          total_after(graph, {id, totals[id].most}, metric)};
    for (const Edge& edge : graph.edges_of(id)) {
      Totals& known = totals[edge.to];
      if (known.least <= after.least && known.most >= after.most) continue;
      known = widened(known, after);
      if (!is_waiting[edge.to]) waiting.push_back(edge.to);
      is_waiting[edge.to] = true;
    }
    steps += kStepsToBuildAnEdge * graph.nodes[id].edge_count;
    if (steps > Effort().most_steps) require_steps(steps, {}, "compare with a smaller count");
  }
  Totals all = unreached;
  for (const NodeId id : nodes) all = widened(all, totals[id]);
  return all;
}

std::vector<bool> can_end(const Graph& graph) {
  std::vector<bool> ends(graph.nodes.size());
  for (NodeId id = 0; id < graph.nodes.size(); ++id) ends[id] = graph.nodes[id].ends();
  return leading_to(graph, std::move(ends));
}

std::vector<Cell> played_values(Graph graph, std::span<const double> rewards) {
  const std::span<const Edge> options = graph.edges_of(0);
  std::vector<bool> trapped = can_end(graph);
  trapped.flip();
  const std::vector<bool> endless = leading_to(graph, trapped);
  ByNode numbers;
  numbers.reserve(rewards.size());
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    if (endless[id]) graph.nodes[id].edge_count = 0;
    numbers.push_back(Number::floating(rewards[id]));
  }
  const ByNode values = Flow(graph).backward(std::move(numbers));

  std::vector<Cell> cells;
  for (const Edge& option : options) {
    if (endless[option.to]) {
      cells.emplace_back(trapped[option.to] ? "never ends" : "may never end");
    } else {
      cells.emplace_back(rewards[0] + values[option.to].value());
    }
  }
  return cells;
}

std::vector<Cell> played_values(const Graph& graph, const Metric& metric, std::uint32_t total) {
  MetricGraph scored = metric_graph(graph, metric, {0, total});
  return played_values(std::move(scored.graph), scored.rewards);
}

BoundedPlay best_play(const MetricGraph& scored, double sign) {
  std::vector<double> rewards = scored.rewards;
  for (double& reward : rewards) reward *= sign;
  return best_ending_play(scored.graph, rewards, 0);
}

Cell cell_of_value(double value) { return std::isnan(value) ? Cell("may never end") : value; }

std::vector<Cell> best_values(const Graph& graph, const Metric& metric, double sign,
                              Position start) {
  const MetricGraph scored = metric_graph(graph, metric, start);
  const BoundedPlay best = best_play(scored, sign);
  std::vector<Cell> cells;
  for (const Edge& option : scored.graph.edges_of(0))
    cells.push_back(cell_of_value(scored.rewards[0] + (sign * best.values[option.to])));
  return cells;
}

}  // namespace alea::exact
