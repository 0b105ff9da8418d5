#include "exact/end_components.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "exact/components.hpp"

namespace alea::exact {

Reachability::Reachability(const Graph& graph) : graph_(graph), first_(graph.nodes.size() + 1) {
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    for (const Edge& edge : graph.edges_of(id)) ++first_[edge.to];
  }
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  sources_.resize(first_.back());
  for (NodeId id = 0; id < graph.nodes.size(); ++id) {
    for (const Edge& edge : graph.edges_of(id)) sources_[--first_[edge.to]] = id;
  }
}

NodeSet Reachability::ends() const {
  NodeSet found(graph_.nodes.size());
  for (NodeId id = 0; id < found.size(); ++id) found[id] = graph_.nodes[id].ends();
  return found;
}

NodeSet Reachability::can_reach(NodeSet goal, const NodeSet& within, Choices* towards) const {
  throw_if_stopped();
  std::vector<NodeId> found;
  for (NodeId id = 0; id < goal.size(); ++id) {
    if (goal[id]) found.push_back(id);
  }
  for (std::size_t done = 0; done < found.size(); ++done) {
    const NodeId to = found[done];
    for (const NodeId from : sources_of(to)) {
      if (goal[from] || !within[from]) continue;
      goal[from] = true;
      found.push_back(from);
      if (towards == nullptr || !graph_.nodes[from].choice) continue;
      const auto edges = graph_.edges_of(from);
      (*towards)[from] =
          static_cast<std::uint32_t>(std::ranges::find(edges, to, &Edge::to) - edges.begin());
    }
  }
  return goal;
}

void Reachability::drop_leaking(NodeSet& inside) const {
  std::vector<std::uint32_t> edges_lost(inside.size());
  std::vector<NodeId> outside;
  for (NodeId id = 0; id < inside.size(); ++id) {
    if (!inside[id]) outside.push_back(id);
  }
  for (std::size_t done = 0; done < outside.size(); ++done) {
    for (const NodeId from : sources_of(outside[done])) {
      const Node& node = graph_.nodes[from];
      if (!inside[from] || (node.choice && ++edges_lost[from] < node.edge_count)) continue;
      inside[from] = false;
      outside.push_back(from);
    }
  }
}

NodeSet Reachability::can_surely_end() const {
  for (NodeSet inside(graph_.nodes.size(), true);;) {
    NodeSet left = can_reach(ends(), inside);
    if (left == inside) return inside;
    drop_leaking(left);
    inside = std::move(left);
  }
}

std::vector<std::vector<NodeId>> Reachability::maximal_end_components(NodeSet within) const {
  for (;;) {
    throw_if_stopped();
    drop_leaking(within);
    NodeSet outside = within;
    outside.flip();
    const Components parts = find_components(graph_, outside);
    std::vector<std::vector<NodeId>> cycles;
    std::vector<std::size_t> cycle_of(within.size());  // from 1
    for (const auto [begin, end] : parts.cycles) {
      cycles.emplace_back(parts.order.begin() + static_cast<std::ptrdiff_t>(begin),
                          parts.order.begin() + static_cast<std::ptrdiff_t>(end));
      for (const NodeId id : cycles.back()) cycle_of[id] = cycles.size();
    }
    bool has_shrunk = false;
    for (NodeId id = 0; id < within.size(); ++id) {
      const auto stays = [&](const Edge& edge) { return cycle_of[edge.to] == cycle_of[id]; };
      const bool can_stay = cycle_of[id] > 0 && (graph_.nodes[id].choice ||
                                                 std::ranges::all_of(graph_.edges_of(id), stays));
      if (!within[id] || can_stay) continue;
      within[id] = false;
      has_shrunk = true;
    }
    if (!has_shrunk) return cycles;
  }
}

}  // namespace alea::exact
