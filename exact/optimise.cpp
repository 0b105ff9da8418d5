#include "exact/optimise.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/context.hpp"
#include "exact/flow.hpp"
#include "exact/limits.hpp"

namespace alea::exact {
namespace {

std::vector<ValueTuple> record_rewards(const Graph& graph, const RewardFunction& payoff) {
  std::vector<ValueTuple> rewards;
  rewards.reserve(graph.records.size());
  for (const Record& record : graph.records) rewards.push_back(payoff(record));
  return rewards;
}

std::uint32_t first_best(std::span<const Edge> edges, const std::vector<ValueTuple>& values) {
  std::uint32_t best = 0;
  for (std::uint32_t i = 1; i < edges.size(); ++i) {
    if (is_better(values[edges[i].to], values[edges[best].to])) best = i;
  }
  return best;
}

void add_times(ValueTuple& sum, const ValueTuple& value, double times) {
  for (std::size_t criterion = 0; criterion < sum.size(); ++criterion)
    sum[criterion] += value[criterion] * times;
}

// A policy under which every game ends: each choice leads to a node already known to reach an end.
Choices proper_policy(const Graph& graph) {
  Choices choices(graph.nodes.size());
  std::vector<bool> can_end(graph.nodes.size());
  for (bool grew = true; grew;) {
    grew = false;
    for (auto id = static_cast<NodeId>(graph.nodes.size()); id-- > 0;) {
      if (can_end[id]) continue;
      const auto edges = graph.edges_of(id);
      const auto out = std::ranges::find_if(edges, [&](Edge edge) { return can_end[edge.to]; });
      if (!edges.empty() && out == edges.end()) continue;
      choices[id] = static_cast<std::uint32_t>(out - edges.begin());
      can_end[id] = grew = true;
    }
  }
  if (std::ranges::count(can_end, false) > 0) throw NeverEnds("no strategy can end this game");
  return choices;
}

}  // namespace

Graph with_choices(const Graph& open, const Choices& choices, std::optional<bool> only_opposed) {
  Graph graph{.chances = open.chances};
  for (NodeId id = 0; id < open.nodes.size(); ++id) {
    Node node = open.nodes[id];
    auto edges = open.edges_of(id);
    if (node.choice && node.opposed == only_opposed.value_or(node.opposed)) {
      node.choice = false;
      edges = edges.subspan(choices[id], 1);
      node.edge_count = 1;
      node.total_ways = 1;
    }
    node.first_edge = static_cast<std::uint32_t>(graph.edges.size());
    graph.nodes.push_back(node);
    graph.edges.insert(graph.edges.end(), edges.begin(), edges.end());
  }
  return graph;
}

bool is_better(const ValueTuple& a, const ValueTuple& b) {
  for (std::size_t criterion = 0; criterion < a.size(); ++criterion) {
    const double margin = kTie * std::max(std::abs(a[criterion]), std::abs(b[criterion]));
    if (std::abs(a[criterion] - b[criterion]) > margin) return a[criterion] > b[criterion];
  }
  return false;
}

Optimiser::Optimiser(const Graph& graph)
    : graph_(graph), components_(find_components(graph, std::vector<bool>(graph.nodes.size()))) {}

BestPlay Optimiser::optimise(const RewardFunction& payoff) const {
  return components_.cycles.empty() ? backward_induction(payoff) : policy_iteration(payoff);
}

// Backward induction.
BestPlay Optimiser::backward_induction(const RewardFunction& payoff) const {
  const std::vector<ValueTuple> by_record = record_rewards(graph_, payoff);
  BestPlay best{std::vector<ValueTuple>(graph_.nodes.size()), Choices(graph_.nodes.size())};
  throw_if_stopped();
  for (const NodeId id : std::views::reverse(components_.order)) {
    const Node& node = graph_.nodes[id];
    const auto edges = graph_.edges_of(id);
    ValueTuple value = by_record[node.record];
    if (node.choice) {
      best.choices[id] = first_best(edges, best.values);
      add_times(value, best.values[edges[best.choices[id]].to], 1);
    } else if (!node.ends()) {
      ValueTuple sum{};
      for (const Edge& edge : edges) add_times(sum, best.values[edge.to], graph_.ways_of(edge));
      add_times(value, sum, 1 / static_cast<double>(node.total_ways));
    }
    best.values[id] = value;
  }
  return best;
}

// Each policy is evaluated exactly, until none improves on it.
BestPlay Optimiser::policy_iteration(const RewardFunction& payoff) const {
  BestPlay best{.choices = proper_policy(graph_)};
  for (bool improved = true; improved;) {
    improved = false;
    best.values = follow(best.choices, payoff);
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      if (!graph_.nodes[id].choice) continue;
      const auto edges = graph_.edges_of(id);
      const std::uint32_t choice = first_best(edges, best.values);
      const ValueTuple& before = best.values[edges[best.choices[id]].to];
      improved = improved || is_better(best.values[edges[choice].to], before);
      best.choices[id] = choice;
    }
  }
  return best;
}

std::vector<ValueTuple> Optimiser::follow(const Choices& choices,
                                          const RewardFunction& payoff) const {
  const std::vector<ValueTuple> by_record = record_rewards(graph_, payoff);
  const Graph graph = with_choices(graph_, choices);
  const Flow flow(graph);
  std::vector<ValueTuple> by_node(graph.nodes.size());
  for (std::size_t criterion = 0; criterion < ValueTuple().size(); ++criterion) {
    ByNode rewards;
    rewards.reserve(graph.nodes.size());
    for (const Node& node : graph.nodes)
      rewards.push_back(Number::floating(by_record[node.record][criterion]));
    const ByNode values = flow.backward(std::move(rewards));
    for (NodeId id = 0; id < values.size(); ++id) by_node[id][criterion] = values[id].value();
  }
  return by_node;
}

}  // namespace alea::exact
