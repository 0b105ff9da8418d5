// Solves a strongly connected component by iteration, when elimination would add too many links.
#pragma once

#include <span>
#include <vector>

#include "core/solution.hpp"
#include "exact/graph.hpp"
#include "exact/number.hpp"

namespace alea::exact {

// It tracks the residual, and stops once that is below rounding error. The component must have an
// exit.
class IterativeSolver {
 public:
  IterativeSolver(const Graph& graph, std::span<const NodeId> nodes,
                  const std::vector<bool>& absorbing, const Effort& effort = {});

  bool has_exit() const { return has_exit_; }

  // As in ComponentSolver.
  void visits(std::vector<Number>& flow) const;
  void values(std::vector<Number>& rewards) const;

 private:
  struct Link {
    std::uint32_t to;  // a position in nodes_
    double chance;
  };

  std::span<const Link> links_of(std::size_t position) const;
  void iterate(std::vector<Number>& amounts, const auto& advance) const;

  Effort effort_;
  std::vector<NodeId> nodes_;
  std::vector<Link> links_;
  std::vector<std::size_t> first_links_ = {0};
  bool has_exit_ = false;
};

}  // namespace alea::exact
