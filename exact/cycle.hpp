// Solves the linear equations of a set of nodes that lead to one another.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "alea/exact/drain.hpp"
#include "alea/exact/graph.hpp"
#include "alea/exact/number.hpp"

namespace alea::exact {

// Nodes are taken out one at a time, and the paths through each become direct links (Grassmann,
// Taksar and Heyman's elimination). Nothing is subtracted, so tiny chances keep their digits, the
// same code works in fractions, and a cycle with no way out is recognised exactly.
class Cycle {
 public:
  struct Link {
    NodeId node;
    Number chance;
  };

  struct Step {
    NodeId node;
    Number leaving;         // the chance of going anywhere but straight back
    std::vector<Link> out;  // to and from the nodes that are taken out later
    std::vector<Link> in;
  };

  Cycle(const Graph& graph, std::span<const NodeId> nodes, const std::vector<bool>& held,
        const Number& one, const Effort& effort = {});

  bool closed() const { return !drain_ && steps_.back().leaving.is_zero(); }

  // Turns what enters each of its nodes from outside into the expected visits to it. For a closed
  // cycle, the visits are in proportion to the long-run frequencies.
  void visits(std::vector<Number>& flow) const;

  // Turns what each of its nodes gains in one step, exits included, into the expected total gain.
  void values(std::vector<Number>& gain) const;

 private:
  std::vector<Step> steps_;
  std::optional<Drain> drain_;  // in place of the steps, where they would be too many
  Number one_;
};

}  // namespace alea::exact
