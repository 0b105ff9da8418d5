// One cycle of a graph, with a copy of each node for each tuple of totals that it can be reached
// with. If the totals can grow without limit, copies are added until almost no probability is left
// to reach any others.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "exact/flow.hpp"
#include "exact/limits.hpp"
#include "exact/running_totals.hpp"

namespace alea::exact {

class UnrolledCycle {
 public:
  struct Visits {
    NodeId node;
    RunningTotals::Id totals;  // on arriving
    Number times;
  };

  // `matters` says which records change the totals.
  UnrolledCycle(const Graph& graph, std::span<const NodeId> nodes, RunningTotals& totals,
                const std::vector<bool>& matters);

  // It works in floating point once the budget has spent `fractions_until`.
  void solve(std::span<const Visits> starts, StepBudget& budget, double fractions_until);

  double missing() const { return missing_; }
  // Also gives the arrivals at the nodes by which the cycle is left.
  void for_each_visit(const std::function<void(Visits, bool has_left)>& use);

 private:
  struct Copy {
    NodeId node;
    RunningTotals::Id totals;
  };

  bool is_exit(Copy copy) const;
  NodeId number_of(Copy copy, std::vector<NodeId>& queue);
  void expand(std::vector<NodeId> queue, std::size_t most_copies);
  std::vector<NodeId> likely_frontier();

  const Graph& graph_;
  std::vector<NodeId> nodes_;  // sorted
  RunningTotals& totals_;
  const std::vector<bool>& matters_;
  Interner<Copy> copies_;
  Graph unrolled_;
  std::vector<NodeId> frontier_;  // copies that have no edges yet
  ByNode visits_;
  double missing_ = 0;
};

}  // namespace alea::exact
