#include "exact/flow.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/context.hpp"

namespace alea::exact {

Flow::Flow(const Graph& graph, std::vector<bool> absorbing, const Number& one, const Effort& effort)
    : graph_(graph),
      absorbing_(std::move(absorbing)),
      one_(one),
      components_(find_components(graph, absorbing_)) {
  for (const auto [begin, end] : components_.cycles) {
    cycles_.emplace_back(graph, std::span(components_.order).subspan(begin, end - begin),
                         absorbing_, one, effort);
  }
}

Flow::Flow(const Graph& graph)
    : Flow(graph, std::vector<bool>(graph.nodes.size()), Number::floating(1)) {}

bool Flow::has_closed_class() const {
  return std::ranges::any_of(cycles_, &ComponentSolver::closed);
}

std::vector<Flow::Segment> Flow::segments() const {
  const std::span<const NodeId> order = components_.order;
  std::vector<Segment> all;
  std::size_t done = 0;
  for (std::size_t i = 0; i < cycles_.size(); ++i) {
    const auto [begin, end] = components_.cycles[i];
    all.push_back({order.subspan(done, begin - done), nullptr});
    all.push_back({order.subspan(begin, end - begin), &cycles_[i]});
    done = end;
  }
  all.push_back({order.subspan(done), nullptr});
  return all;
}

void Flow::push(NodeId node, Occupancy& occupancy) const {
  throw_if_stopped();
  if (occupancy.visits[node].is_zero() || graph_.nodes[node].ends()) return;
  const Number share = occupancy.visits[node] / graph_.nodes[node].total_ways;
  for (const Edge& edge : graph_.edges_of(node)) {
    (absorbing_[edge.to] ? occupancy.absorbed : occupancy.visits)[edge.to] +=
        graph_.times_ways(share, edge);
  }
}

void Flow::pass(const Segment& segment, Occupancy& occupancy) const {
  if (segment.cycle == nullptr) {
    for (const NodeId node : segment.nodes) push(node, occupancy);
    return;
  }
  // The cycle's own edges are already in its visits, so what they push is undone.
  segment.cycle->visits(occupancy.visits);
  ByNode solved;
  for (const NodeId node : segment.nodes) solved.push_back(occupancy.visits[node]);
  for (std::size_t i = 0; i < solved.size(); ++i) {
    occupancy.visits[segment.nodes[i]] = solved[i];
    push(segment.nodes[i], occupancy);
  }
  for (std::size_t i = 0; i < solved.size(); ++i) occupancy.visits[segment.nodes[i]] = solved[i];
}

Flow::Occupancy Flow::forward(ByNode starting) const {
  Occupancy occupancy{std::move(starting), ByNode(graph_.nodes.size())};
  for (const Segment& segment : segments()) pass(segment, occupancy);
  return occupancy;
}

ByNode Flow::backward(ByNode rewards) const {
  ByNode values(rewards.size());
  const auto one_step = [&](NodeId node) {
    Number onward;
    for (const Edge& edge : graph_.edges_of(node))
      onward += graph_.times_ways(values[edge.to], edge);
    return graph_.nodes[node].ends() ? rewards[node]
                                     : rewards[node] + (onward / graph_.nodes[node].total_ways);
  };
  const std::vector<Segment> all = segments();
  for (const Segment& segment : std::views::reverse(all)) {
    if (segment.cycle == nullptr) {
      for (const NodeId node : std::views::reverse(segment.nodes)) values[node] = one_step(node);
      continue;
    }
    // The cycle's own values are still zero, so one step counts its exits alone.
    for (const NodeId node : segment.nodes) rewards[node] = one_step(node);
    segment.cycle->values(rewards);
    for (const NodeId node : segment.nodes) values[node] = rewards[node];
  }
  return values;
}

ByNode Flow::long_run() const {
  Occupancy occupancy{ByNode(graph_.nodes.size()), ByNode(graph_.nodes.size())};
  occupancy.visits[0] = one_;
  ByNode rates(graph_.nodes.size());
  for (const Segment& segment : segments()) {
    if (segment.cycle == nullptr || !segment.cycle->closed()) {
      pass(segment, occupancy);
      continue;
    }
    Number caught;
    for (const NodeId node : segment.nodes) caught += occupancy.visits[node];
    segment.cycle->visits(rates);
    Number ticks;
    for (const NodeId node : segment.nodes)
      ticks += graph_.nodes[node].tick ? rates[node] : Number();
    for (const NodeId node : segment.nodes) rates[node] = rates[node] * caught / ticks;
  }
  return rates;
}

void refuse_closed_class() {
  throw NeverEnds("some games never end; change the rules or the strategy");
}

ByNode expected_visits(const Graph& graph) {
  ByNode starting(graph.nodes.size());
  starting[0] = Number::floating(1);
  return Flow(graph).forward(std::move(starting)).visits;
}

std::vector<bool> ticks_of(const Graph& graph) {
  std::vector<bool> ticks;
  ticks.reserve(graph.nodes.size());
  for (const Node& node : graph.nodes) ticks.push_back(node.tick);
  return ticks;
}

}  // namespace alea::exact
