#include "alea/exact/flow.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace alea::exact {

Flow::Flow(const Graph& graph, std::vector<bool> held, const Number& one, const Effort& effort)
    : graph_(graph), held_(std::move(held)), one_(one), components_(find_components(graph, held_)) {
  for (const auto [begin, end] : components_.cycles) {
    cycles_.emplace_back(graph, std::span(components_.order).subspan(begin, end - begin), held_,
                         one, effort);
  }
}

Flow::Flow(const Graph& graph)
    : Flow(graph, std::vector<bool>(graph.nodes.size()), Number::floating(1)) {}

bool Flow::traps() const { return std::ranges::any_of(cycles_, &Cycle::closed); }

std::vector<Flow::Stretch> Flow::stretches() const {
  const std::span<const NodeId> order = components_.order;
  std::vector<Stretch> all;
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

void Flow::push(NodeId node, Passage& passage) const {
  if (passage.visits[node].is_zero() || graph_.nodes[node].ends()) return;
  const Number share = passage.visits[node] / graph_.nodes[node].total_ways;
  for (const Edge& edge : graph_.edges_of(node)) {
    (held_[edge.to] ? passage.held : passage.visits)[edge.to] += share * edge.ways;
  }
}

void Flow::pass(const Stretch& stretch, Passage& passage) const {
  if (stretch.cycle == nullptr) {
    for (const NodeId node : stretch.nodes) push(node, passage);
    return;
  }
  // The cycle's own edges are already in its visits, so what they push is undone.
  stretch.cycle->visits(passage.visits);
  ByNode solved;
  for (const NodeId node : stretch.nodes) solved.push_back(passage.visits[node]);
  for (std::size_t i = 0; i < solved.size(); ++i) {
    passage.visits[stretch.nodes[i]] = solved[i];
    push(stretch.nodes[i], passage);
  }
  for (std::size_t i = 0; i < solved.size(); ++i) passage.visits[stretch.nodes[i]] = solved[i];
}

Flow::Passage Flow::forward(ByNode starting) const {
  Passage passage{std::move(starting), ByNode(graph_.nodes.size())};
  for (const Stretch& stretch : stretches()) pass(stretch, passage);
  return passage;
}

ByNode Flow::backward(ByNode gains) const {
  ByNode values(gains.size());
  const auto one_step = [&](NodeId node) {
    Number onward;
    for (const Edge& edge : graph_.edges_of(node)) onward += values[edge.to] * edge.ways;
    return graph_.nodes[node].ends() ? gains[node]
                                     : gains[node] + (onward / graph_.nodes[node].total_ways);
  };
  const std::vector<Stretch> all = stretches();
  for (const Stretch& stretch : std::views::reverse(all)) {
    if (stretch.cycle == nullptr) {
      for (const NodeId node : std::views::reverse(stretch.nodes)) values[node] = one_step(node);
      continue;
    }
    // The cycle's own values are still zero, so one step counts its exits alone.
    for (const NodeId node : stretch.nodes) gains[node] = one_step(node);
    stretch.cycle->values(gains);
    for (const NodeId node : stretch.nodes) values[node] = gains[node];
  }
  return values;
}

ByNode Flow::long_run() const {
  Passage passage{ByNode(graph_.nodes.size()), ByNode(graph_.nodes.size())};
  passage.visits[0] = one_;
  ByNode rates(graph_.nodes.size());
  for (const Stretch& stretch : stretches()) {
    if (stretch.cycle == nullptr || !stretch.cycle->closed()) {
      pass(stretch, passage);
      continue;
    }
    Number caught;
    for (const NodeId node : stretch.nodes) caught += passage.visits[node];
    stretch.cycle->visits(rates);
    Number ticks;
    for (const NodeId node : stretch.nodes)
      ticks += graph_.nodes[node].tick ? rates[node] : Number();
    for (const NodeId node : stretch.nodes) rates[node] = rates[node] * caught / ticks;
  }
  return rates;
}

ByNode mean_visits(const Graph& graph) {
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
