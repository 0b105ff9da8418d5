#include "alea/exact/optimise.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "alea/exact/flow.hpp"
#include "alea/exact/limits.hpp"

namespace alea::exact {
namespace {

std::vector<Worth> worth_of_records(const Graph& graph, const Payoff& payoff) {
  std::vector<Worth> worth;
  worth.reserve(graph.records.size());
  for (const Record& record : graph.records) worth.push_back(payoff(record));
  return worth;
}

std::uint32_t first_best(std::span<const Edge> edges, const std::vector<Worth>& worth) {
  std::uint32_t best = 0;
  for (std::uint32_t i = 1; i < edges.size(); ++i) {
    if (is_better(worth[edges[i].to], worth[edges[best].to])) best = i;
  }
  return best;
}

void add_times(Worth& sum, const Worth& worth, double times) {
  for (std::size_t aim = 0; aim < sum.size(); ++aim) sum[aim] += worth[aim] * times;
}

// Choices under which every game ends: each leads to a node already known to lead to an end.
Choices choices_that_end(const Graph& graph) {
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

Graph with_choices(const Graph& open, const Choices& choices) {
  Graph graph;
  for (NodeId id = 0; id < open.nodes.size(); ++id) {
    Node node = open.nodes[id];
    auto edges = open.edges_of(id);
    if (node.choice) {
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

}  // namespace

bool is_better(const Worth& a, const Worth& b) {
  for (std::size_t aim = 0; aim < a.size(); ++aim) {
    const double margin = kTie * std::max(std::abs(a[aim]), std::abs(b[aim]));
    if (std::abs(a[aim] - b[aim]) > margin) return a[aim] > b[aim];
  }
  return false;
}

Optimiser::Optimiser(const Graph& graph)
    : graph_(graph), components_(find_components(graph, std::vector<bool>(graph.nodes.size()))) {}

BestPlay Optimiser::optimise(const Payoff& payoff) const {
  return components_.cycles.empty() ? induct(payoff) : improve(payoff);
}

// Backward induction.
BestPlay Optimiser::induct(const Payoff& payoff) const {
  const std::vector<Worth> recorded = worth_of_records(graph_, payoff);
  BestPlay best{std::vector<Worth>(graph_.nodes.size()), Choices(graph_.nodes.size())};
  for (const NodeId id : std::views::reverse(components_.order)) {
    const Node& node = graph_.nodes[id];
    const auto edges = graph_.edges_of(id);
    Worth worth = recorded[node.record];
    if (node.choice) {
      best.choices[id] = first_best(edges, best.worth);
      add_times(worth, best.worth[edges[best.choices[id]].to], 1);
    } else if (!node.ends()) {
      Worth sum{};
      for (const Edge& edge : edges) add_times(sum, best.worth[edge.to], edge.ways);
      add_times(worth, sum, 1 / static_cast<double>(node.total_ways));
    }
    best.worth[id] = worth;
  }
  return best;
}

// Policy iteration: each set of choices is valued exactly, and the last cannot be bettered.
BestPlay Optimiser::improve(const Payoff& payoff) const {
  BestPlay best{.choices = choices_that_end(graph_)};
  for (bool improved = true; improved;) {
    improved = false;
    best.worth = follow(best.choices, payoff);
    for (NodeId id = 0; id < graph_.nodes.size(); ++id) {
      if (!graph_.nodes[id].choice) continue;
      const auto edges = graph_.edges_of(id);
      const std::uint32_t choice = first_best(edges, best.worth);
      const Worth& before = best.worth[edges[best.choices[id]].to];
      improved = improved || is_better(best.worth[edges[choice].to], before);
      best.choices[id] = choice;
    }
  }
  return best;
}

std::vector<Worth> Optimiser::follow(const Choices& choices, const Payoff& payoff) const {
  const std::vector<Worth> recorded = worth_of_records(graph_, payoff);
  const Graph graph = with_choices(graph_, choices);
  const Flow flow(graph);
  std::vector<Worth> worth(graph.nodes.size());
  for (std::size_t aim = 0; aim < Worth().size(); ++aim) {
    ByNode gains;
    gains.reserve(graph.nodes.size());
    for (const Node& node : graph.nodes)
      gains.push_back(Number::floating(recorded[node.record][aim]));
    const ByNode values = flow.backward(std::move(gains));
    for (NodeId id = 0; id < values.size(); ++id) worth[id][aim] = values[id].value();
  }
  return worth;
}

}  // namespace alea::exact
