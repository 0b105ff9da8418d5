// Solves the linear equations of one strongly connected component.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "exact/graph.hpp"
#include "exact/iterative_solver.hpp"
#include "exact/number.hpp"

namespace alea::exact {

// State elimination (Grassmann, Taksar and Heyman): nodes are removed one at a time, and the paths
// through each become direct links. Nothing is subtracted, so tiny probabilities keep their digits,
// the same code works in fractions, and a component with no exit is recognised exactly.
class ComponentSolver {
 public:
  struct Link {
    NodeId node;
    Number chance;
  };

  struct Step {
    NodeId node;
    Number leaving;         // 1 minus the probability of its self-loop
    std::vector<Link> out;  // to and from the nodes that are eliminated later
    std::vector<Link> in;
  };

  ComponentSolver(const Graph& graph, std::span<const NodeId> nodes,
                  const std::vector<bool>& absorbing, const Number& one, const Effort& effort = {});

  bool closed() const { return !iterative_ && steps_.back().leaving.is_zero(); }

  // Replaces the probability that enters each node from outside with its expected visits. In a
  // closed component, the visits are proportional to the stationary distribution.
  void visits(std::vector<Number>& flow) const;

  // Replaces each node's one-step reward, which includes the value of its exits, with its value.
  void values(std::vector<Number>& rewards) const;

 private:
  std::vector<Step> steps_;
  std::optional<IterativeSolver> iterative_;  // used when elimination would be too costly
  Number one_;
};

}  // namespace alea::exact
