#include "alea/exact/games/own/played.hpp"

#include <algorithm>

#include "alea/exact/flow.hpp"

namespace alea::exact {
namespace {

using Builder = GraphBuilder<Unfolding::Id>;

}  // namespace

// Nodes that neither branch nor record are left out.
Graph played_graph(const Unfolding& all) {
  const auto next_that_matters = [&](Unfolding::Id id) {
    while (all.nodes[id].edge_count == 1 && !all.nodes[id].records()) id = all.edges_of(id)[0];
    return id;
  };
  return Builder(next_that_matters(0),
                 [&](Unfolding::Id id, Builder& graph) {
                   if (all.nodes[id].records()) graph.record(all.records[all.nodes[id].detail]);
                   for (const Unfolding::Id to : all.edges_of(id))
                     graph.chance(next_that_matters(to));
                 })
      .take();
}

Graph open_graph(const Unfolding& all) {
  Graph graph{.records = all.records};
  graph.nodes.reserve(all.nodes.size());
  for (const Unfolding::Node& node : all.nodes) {
    graph.nodes.push_back({.first_edge = node.first_edge,
                           .edge_count = node.edge_count,
                           .total_ways = node.edge_count,
                           .record = node.records() ? node.detail : 0,
                           .choice = node.kind == Unfolding::Kind::open,
                           .opposed = node.seat == 1});
  }
  graph.edges.reserve(all.edges.size());
  for (const Unfolding::Id to : all.edges) graph.edges.push_back({to, 1});
  return graph;
}

std::uint32_t option_taken(const OwnGame& game, const Unfolding& all, Unfolding::Id choice,
                           const OwnPolicy& policy) {
  std::uint32_t option = 0;
  all.revisit(choice, game, [&](const Question& question) { option = policy.choose(question); });
  return option;
}

Met nodes_met(const Graph& graph, const Taken& taken) {
  std::vector<NodeId> ids;
  const ByNode visits = mean_visits(Builder(0, [&](NodeId id, Builder& built) {
                                      ids.push_back(id);
                                      const auto edges = graph.edges_of(id);
                                      if (graph.nodes[id].choice) {
                                        for (const std::uint32_t option : taken(id))
                                          built.chance(edges[option].to);
                                      } else {
                                        for (const Edge& edge : edges)
                                          built.chance(edge.to, edge.ways);
                                      }
                                    }).take());

  Met met;
  met.reserve(ids.size());
  for (std::size_t node = 0; node < ids.size(); ++node)
    met.emplace_back(ids[node], visits[node].value());
  std::ranges::sort(met);
  return met;
}

}  // namespace alea::exact
