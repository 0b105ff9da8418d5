// The best play of one player, or of two who are opposed, with a guaranteed bound on its error.
#pragma once

#include <span>
#include <vector>

#include "alea/exact/graph.hpp"
#include "alea/exact/optimise.hpp"
#include "alea/model/error.hpp"

namespace alea::exact {

struct BoundedPlay {
  std::vector<double> worth;  // by node
  std::vector<double> error;  // the true worth is no further than this from `worth`
  Choices choices;            // the first that cannot be told from the best; with these, games end
};

// Players who take this edge, and others like it, lose nothing and keep the game from ending.
struct Stalls : NeverEnds {
  Stalls(NodeId at, std::uint32_t by)
      : NeverEnds("the best play may never end"), node(at), edge(by) {}

  NodeId node;
  std::uint32_t edge;
};

// `gains` are what each node adds to the worth. Every node must have some way to an end.
BoundedPlay minimax(const Graph& graph, std::span<const double> gains);

}  // namespace alea::exact
