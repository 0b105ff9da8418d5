// Expected visits and values in a Markov chain: a graph of chance nodes, which may have cycles.
#pragma once

#include <vector>

#include "exact/component_solver.hpp"
#include "exact/components.hpp"
#include "exact/graph.hpp"
#include "exact/number.hpp"

namespace alea::exact {

using ByNode = std::vector<Number>;

class Flow {
 public:
  // Probability stops when it reaches an `absorbing` node. `one` says whether to work in fractions.
  Flow(const Graph& graph, std::vector<bool> absorbing, const Number& one,
       const Effort& effort = {});
  // With no absorbing nodes, in floating point.
  explicit Flow(const Graph& graph);

  // Whether some probability can circulate for ever without ending or being absorbed.
  bool has_closed_class() const;

  struct Occupancy {
    ByNode visits;
    ByNode absorbed;
  };
  // Starts the given amounts at their nodes, even at absorbing ones.
  Occupancy forward(ByNode starting) const;

  // Each node's value: the expected sum of `rewards` over it and all nodes visited after it.
  ByNode backward(ByNode rewards) const;

  // Long-run visits to each node per tick, in a game that never ends.
  ByNode long_run() const;

 private:
  struct Segment {
    std::span<const NodeId> nodes;
    const ComponentSolver* cycle;  // null where every edge leads forward
  };

  std::vector<Segment> segments() const;
  void push(NodeId node, Occupancy& occupancy) const;
  void pass(const Segment& segment, Occupancy& occupancy) const;

  const Graph& graph_;
  std::vector<bool> absorbing_;
  Number one_;
  Components components_;
  std::vector<ComponentSolver> cycles_;
};

[[noreturn]] void refuse_closed_class();

// The expected visits to each node in a game that starts at node 0.
ByNode expected_visits(const Graph& graph);

// Marks the tick nodes, which absorb probability until the next period of the clock.
std::vector<bool> ticks_of(const Graph& graph);

}  // namespace alea::exact
