// Converts a state space to the solvers' Graph.
#pragma once

#include <functional>
#include <vector>

#include "exact/graph.hpp"
#include "games/custom/state_space.hpp"

namespace alea::exact {

// The Markov chain of a state space. If it has open choices, `choices` has the option taken at each
// node.
Graph induced_chain(const StateSpace& space, const Scores& scores,
                    std::span<const std::uint32_t> choices = {});

// Keeps the open choices, and the numbers of the nodes.
class OpenView final : public GraphView {
 public:
  explicit OpenView(const StateSpace& space) : space_(space) {}

  std::size_t size() const override { return space_.nodes.size(); }
  Node node(NodeId id) const override;
  NodeId target(std::uint32_t edge) const override { return space_.edges[edge]; }
  void add_ways(NodeId id, std::vector<double>& ways) const override;

 private:
  const StateSpace& space_;
};

// A copy of that view.
Graph open_graph(const StateSpace& space);

// The options that a policy may take, and their chances.
struct TakenOption {
  std::uint32_t option;
  double chance;
};
using OptionsTaken = std::vector<TakenOption>;

OptionsTaken options_taken(const CustomPolicy& policy, const Question& question);
// The same at an open choice.
OptionsTaken options_taken(const CustomGame& game, const StateSpace& space, StateSpace::Id choice,
                           const CustomPolicy& policy);

using Taken = std::function<OptionsTaken(NodeId choice)>;

// The expected number of visits to each reachable node, sorted by node.
using NodeOccupancy = std::vector<std::pair<NodeId, double>>;
NodeOccupancy node_occupancy(const Graph& graph, const Taken& taken = {});

}  // namespace alea::exact
