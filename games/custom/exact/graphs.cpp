#include "games/custom/exact/graphs.hpp"

#include <algorithm>

#include "exact/chances.hpp"
#include "exact/flow.hpp"

namespace alea::exact {

namespace {

// The ways of a node's edges. For one with a lottery, they are listed in `chances`.
class EdgeWays {
 public:
  EdgeWays(const StateSpace& space, std::vector<Number>& chances)
      : space_(space), chances_(chances), firsts_(space.lotteries.size(), 0) {}

  std::uint32_t of(const StateSpace::Node& node, std::uint32_t edge) {
    if (!node.has_lottery()) return 1;
    std::uint32_t& first = firsts_[node.detail];
    if (first == 0) {
      first = Edge::kListed + static_cast<std::uint32_t>(chances_.size());
      std::ranges::move(space_.lotteries[node.detail].edge_chances(Number::whole(1), chance_of),
                        std::back_inserter(chances_));
    }
    return first + edge;
  }

 private:
  const StateSpace& space_;
  std::vector<Number>& chances_;
  std::vector<std::uint32_t> firsts_;  // by lottery; 0 until it is needed
};

std::int64_t total_ways_of(const StateSpace::Node& node) {
  return node.has_lottery() ? 1 : node.edge_count;
}

}  // namespace

// Nodes that neither branch nor record are left out.
Graph induced_chain(const StateSpace& space, const Scores& scores,
                    std::span<const std::uint32_t> choices) {
  const auto ticks = [&](StateSpace::Id id) {
    return space.listing.limit == StepLimit::on_clock && space.begins_step(id) &&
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
  Graph chain{.missing = space.missing};
  EdgeWays ways(space, chain.chances);
  RecordNumbers record_numbers{Record()};
  while (chain.nodes.size() < found.size()) {
    throw_if_stopped();
    const StateSpace::Id id = found[chain.nodes.size()];
    const StateSpace::Node& node = space.nodes[id];
    chain.nodes.push_back(
        {.first_edge = static_cast<std::uint32_t>(chain.edges.size()),
         .edge_count = node.edge_count,
         .total_ways = total_ways_of(node),
         .record =
             node.records() ? record_numbers.place(space.records[node.detail], chain.records) : 0});
    if (ticks(id)) {
      chain.nodes.back().tick = true;
      chain.nodes.back().record =
          record_numbers.place({{scores.unfinished_variable(), 1}}, chain.records);
      // start() ends with a tick too, unless the chain begins after it.
      chain.clock = scores.max_steps() + (ticks(found[0]) ? 0 : 1);
    }
    for (std::uint32_t edge = 0; const StateSpace::Id next : space.edges_of(id)) {
      const StateSpace::Id to = next_that_matters(next);
      if (numbers[to] == kUnseen) {
        numbers[to] = static_cast<NodeId>(found.size());
        found.push_back(to);
      }
      chain.edges.push_back({numbers[to], ways.of(node, edge++)});
    }
  }
  return chain;
}

Node OpenView::node(NodeId id) const {
  const StateSpace::Node& node = space_.nodes[id];
  return {.first_edge = node.first_edge,
          .edge_count = node.edge_count,
          .total_ways = total_ways_of(node),
          .record = node.records() ? node.detail : 0,
          .choice = node.kind == StateSpace::Kind::open,
          .opposed = node.seat == 1};
}

void OpenView::add_ways(NodeId id, std::vector<double>& ways) const {
  const StateSpace::Node& node = space_.nodes[id];
  for (std::uint32_t edge = 0; edge < node.edge_count; ++edge)
    ways.push_back(node.has_lottery() ? space_.lotteries[node.detail].chances[edge] : 1);
}

Graph open_graph(const StateSpace& space) {
  Graph graph{.records = space.records};
  graph.nodes.reserve(space.nodes.size());
  for (NodeId id = 0; id < space.nodes.size(); ++id)
    graph.nodes.push_back(OpenView(space).node(id));
  graph.edges.reserve(space.edges.size());
  for (const StateSpace::Id to : space.edges) graph.edges.push_back({to, 1});
  EdgeWays ways(space, graph.chances);
  for (const StateSpace::Node& node : space.nodes) {
    for (std::uint32_t edge = 0; node.has_lottery() && edge < node.edge_count; ++edge)
      graph.edges[node.first_edge + edge].ways = ways.of(node, edge);
  }
  return graph;
}

OptionsTaken options_taken(const CustomPolicy& policy, const Question& question) {
  OptionsTaken taken;
  for (std::uint32_t option = 0; !policy.choose && option < question.options.count; ++option)
    taken.push_back({option, 1 / static_cast<double>(question.options.count)});
  const Lottery lottery = policy.choose ? Lottery::of(policy.choose, question) : Lottery();
  for (std::size_t edge = 0; edge < lottery.moves.size(); ++edge)
    taken.push_back({static_cast<std::uint32_t>(lottery.moves[edge]),
                     lottery.draws.empty() ? 1 : lottery.chances[edge]});
  return taken;
}

OptionsTaken options_taken(const CustomGame& game, const StateSpace& space, StateSpace::Id choice,
                           const CustomPolicy& policy) {
  const StateSpace::Node& node = space.nodes[choice];
  OptionsTaken taken;
  if (!policy.choose) {
    for (std::uint32_t option = 0; option < node.edge_count; ++option)
      taken.push_back({option, 1.0 / node.edge_count});
    return taken;
  }
  if (policy.sees_moves && !space.start_of(node.state).moves.empty()) {
    throw TooLarge(
        policy.learned
            ? "too large to list in full: a learned player reads all the rolls of a step, and one "
              "step rolls very often"
            : "too large to list in full: a script reads `rolled` or `chosen` in a step that rolls "
              "very "
              "often; keep what it needs in s");
  }
  space.revisit(choice, game,
                [&](const Question& question) { taken = options_taken(policy, question); });
  return taken;
}

NodeOccupancy node_occupancy(const Graph& graph, const Taken& taken) {
  std::vector<NodeId> ids;
  GraphBuilder<NodeId> chain(0, [&](NodeId id, GraphBuilder<NodeId>& built) {
    ids.push_back(id);
    const auto edges = graph.edges_of(id);
    if (graph.nodes[id].choice) {
      for (const auto [option, chance] : taken(id))
        built.with_chance(edges[option].to, Number::floating(chance));
    } else {
      for (const Edge& edge : edges) built.like(graph, edge, edge.to);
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
