#pragma once

#include <cstddef>
#include <vector>

#include "exact/graph.hpp"

namespace alea::exact {

// A graph's strongly connected components, sorted topologically: every edge leads forward, except
// within a component.
struct Components {
  struct Component {
    std::size_t begin, end;  // its nodes' positions in `order`
  };

  std::vector<NodeId> order;
  std::vector<Component> cycles;          // the components that contain a cycle, in order
  std::vector<std::size_t> level_starts;  // in `order`; only from components_by_level
};

// Edges into `absorbing` nodes are ignored.
Components find_components(const Graph& graph, const std::vector<bool>& absorbing);

// Sorted by the longest chain of components that can follow. No edge joins two components of one
// level, so those can be solved at once.
Components components_by_level(const GraphView& graph);

}  // namespace alea::exact
