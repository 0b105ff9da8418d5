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

std::vector<std::pair<Unfolding::Id, double>> choices_met(const Unfolding& all,
                                                          const Taken& taken) {
  std::vector<Unfolding::Id> ids;
  const Graph graph = Builder(0, [&](Unfolding::Id id, Builder& built) {
                        ids.push_back(id);
                        if (all.nodes[id].kind != Unfolding::Kind::open) {
                          for (const Unfolding::Id to : all.edges_of(id)) built.chance(to);
                          return;
                        }
                        for (const std::uint32_t option : taken(id))
                          built.chance(all.edges_of(id)[option]);
                      }).take();
  const ByNode visits = mean_visits(graph);

  std::vector<std::pair<Unfolding::Id, double>> met;
  for (std::size_t node = 0; node < ids.size(); ++node) {
    if (all.nodes[ids[node]].is_choice()) met.emplace_back(ids[node], visits[node].value());
  }
  std::ranges::sort(met);
  return met;
}

}  // namespace alea::exact
