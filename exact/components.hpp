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
  std::vector<Component> cycles;  // the components that contain a cycle, in order
};

// Edges into `absorbing` nodes are ignored.
Components find_components(const Graph& graph, const std::vector<bool>& absorbing);
Components find_components(const GraphView& graph);

}  // namespace alea::exact
