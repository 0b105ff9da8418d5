// Where play can go on for ever: the graph algorithms of probabilistic model checking.
#pragma once

#include <functional>
#include <vector>

#include "exact/graph.hpp"
#include "exact/optimise.hpp"

namespace alea::exact {

using NodeSet = std::vector<bool>;

// Searches a graph backwards. The players cooperate in all of these.
class Reachability {
 public:
  explicit Reachability(const Graph& graph);

  // Adds the nodes of `within` that have a path to `goal` through such nodes. `towards` gets the
  // first edge of a shortest one.
  NodeSet can_reach(NodeSet goal, const NodeSet& within, Choices* towards = nullptr) const;

  // The nodes from which some choices end the game with probability 1.
  NodeSet can_surely_end() const;

  // An end component is a set of nodes that play need never leave, and in which it can go from any
  // node to any other. These are the largest ones within the given nodes.
  std::vector<std::vector<NodeId>> maximal_end_components(NodeSet within) const;

  NodeSet ends() const;

 private:
  std::span<const NodeId> sources_of(NodeId id) const {
    return std::span(sources_).subspan(first_[id], first_[id + 1] - first_[id]);
  }
  // Takes out the nodes from which play may be forced out of the set.
  void drop_leaking(NodeSet& inside) const;

  const Graph& graph_;
  std::vector<std::uint32_t> first_;  // in sources_, by node
  std::vector<NodeId> sources_;
};

}  // namespace alea::exact
