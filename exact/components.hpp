#pragma once

#include <cstddef>
#include <vector>

#include "alea/exact/graph.hpp"

namespace alea::exact {

// A graph's nodes in an order in which every edge leads forward, except within a cycle.
struct Components {
  struct Cycle {
    std::size_t begin, end;  // positions in `order` of nodes that all lead to one another
  };

  std::vector<NodeId> order;
  std::vector<Cycle> cycles;  // in order
};

// Edges into nodes that are `held` are left out.
Components find_components(const Graph& graph, const std::vector<bool>& held);

}  // namespace alea::exact
