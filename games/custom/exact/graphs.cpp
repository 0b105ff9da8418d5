#include "games/custom/exact/graphs.hpp"

#include <algorithm>

#include "exact/flow.hpp"

namespace alea::exact {

// Nodes that neither branch nor record are left out.
Graph induced_chain(const StateSpace& space, const Scores& scores,
                    std::span<const std::uint32_t> choices) {
  const auto ticks = [&](StateSpace::Id id) {
    return space.limit == StepLimit::on_clock && space.begins_step(id) &&
           !space.nodes[id].records();
  };
  const auto next_that_matters = [&](StateSpace::Id id) {
    for (;;) {
      const StateSpace::Node& node = space.nodes[id];
      const bool is_open = node.kind == StateSpace::Kind::open;
      if (!is_open && (node.edge_count != 1 || node.records() || ticks(id))) return id;
      id = space.edges_of(id)[is_open ? choices[id] : 0];
    }
  };
  constexpr NodeId kUnseen = ~NodeId{0};
  std::vector<NodeId> numbers(space.nodes.size(), kUnseen);
  std::vector<StateSpace::Id> found = {next_that_matters(0)};
  numbers[found[0]] = 0;
  Graph chain;
  RecordNumbers record_numbers{Record()};
  while (chain.nodes.size() < found.size()) {
    throw_if_stopped();
    const StateSpace::Id id = found[chain.nodes.size()];
    const StateSpace::Node& node = space.nodes[id];
    chain.nodes.push_back(
        {.first_edge = static_cast<std::uint32_t>(chain.edges.size()),
         .edge_count = node.edge_count,
         .total_ways = node.edge_count,
         .record =
             node.records() ? record_numbers.place(space.records[node.detail], chain.records) : 0});
    if (ticks(id)) {
      chain.nodes.back().tick = true;
      chain.nodes.back().record =
          record_numbers.place({{scores.unfinished_variable(), 1}}, chain.records);
      // start() ends with a tick too, unless the chain begins after it.
      chain.clock = scores.max_steps() + (ticks(found[0]) ? 0 : 1);
    }
    for (const StateSpace::Id next : space.edges_of(id)) {
      const StateSpace::Id to = next_that_matters(next);
      if (numbers[to] == kUnseen) {
        numbers[to] = static_cast<NodeId>(found.size());
        found.push_back(to);
      }
      chain.edges.push_back({numbers[to], 1});
    }
  }
  return chain;
}

Node OpenView::node(NodeId id) const {
  const StateSpace::Node& node = space_.nodes[id];
  return {.first_edge = node.first_edge,
          .edge_count = node.edge_count,
          .total_ways = node.edge_count,
          .record = node.records() ? node.detail : 0,
          .choice = node.kind == StateSpace::Kind::open,
          .opposed = node.seat == 1};
}

Graph open_graph(const StateSpace& space) {
  Graph graph{.records = space.records};
  graph.nodes.reserve(space.nodes.size());
  for (NodeId id = 0; id < space.nodes.size(); ++id)
    graph.nodes.push_back(OpenView(space).node(id));
  graph.edges.reserve(space.edges.size());
  for (const StateSpace::Id to : space.edges) graph.edges.push_back({to, 1});
  return graph;
}

std::uint32_t option_taken(const CustomGame& game, const StateSpace& space, StateSpace::Id choice,
                           const CustomPolicy& policy) {
  std::uint32_t option = 0;
  space.revisit(choice, game, [&](const Question& question) { option = policy.choose(question); });
  return option;
}

NodeOccupancy node_occupancy(const Graph& graph, const Taken& taken) {
  std::vector<NodeId> ids;
  GraphBuilder<NodeId> chain(0, [&](NodeId id, GraphBuilder<NodeId>& built) {
    ids.push_back(id);
    const auto edges = graph.edges_of(id);
    if (graph.nodes[id].choice) {
      for (const std::uint32_t option : taken(id)) built.chance(edges[option].to);
    } else {
      for (const Edge& edge : edges) built.chance(edge.to, edge.ways);
    }
  });
  const ByNode visits = expected_visits(chain.take());

  NodeOccupancy occupancy;
  occupancy.reserve(ids.size());
  for (std::size_t node = 0; node < ids.size(); ++node)
    occupancy.emplace_back(ids[node], visits[node].value());
  std::ranges::sort(occupancy);
  return occupancy;
}

}  // namespace alea::exact
