// Pushes probability through a graph of chance nodes, cycles included.
#pragma once

#include <vector>

#include "alea/exact/components.hpp"
#include "alea/exact/cycle.hpp"
#include "alea/exact/graph.hpp"
#include "alea/exact/number.hpp"

namespace alea::exact {

using ByNode = std::vector<Number>;

class Flow {
 public:
  // Flow that arrives at a `held` node waits there. `one` says whether to work in fractions.
  Flow(const Graph& graph, std::vector<bool> held, const Number& one, const Effort& effort = {});
  // With nothing held, in floating point.
  explicit Flow(const Graph& graph);

  // Whether some flow can circle for ever without ending or being held.
  bool traps() const;

  struct Passage {
    ByNode visits;
    ByNode held;
  };
  // Starts the given amounts at their nodes, held or not.
  Passage forward(ByNode starting) const;

  // The expected sum of `gains` over a node and all that are visited after it.
  ByNode backward(ByNode gains) const;

  // Visits to each node for each tick, in the long run of a game that never ends.
  ByNode long_run() const;

 private:
  struct Stretch {
    std::span<const NodeId> nodes;
    const Cycle* cycle;  // null where every edge leads forward
  };

  std::vector<Stretch> stretches() const;
  void push(NodeId node, Passage& passage) const;
  void pass(const Stretch& stretch, Passage& passage) const;

  const Graph& graph_;
  std::vector<bool> held_;
  Number one_;
  Components components_;
  std::vector<Cycle> cycles_;
};

// How often a game from the first node visits each, on average.
ByNode mean_visits(const Graph& graph);

// True for the ticks, which is where flow is held from one period of the clock to the next.
std::vector<bool> ticks_of(const Graph& graph);

}  // namespace alea::exact
