// One cycle of a graph, with a copy of each node for each tuple of totals that it can be reached
// with. If the copies are few, they are solved like any graph. Otherwise probability is pushed from
// copy to copy, and new ones are made as it comes to them, until almost none is left.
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

  NodeId number_of(Copy copy);
  void expand(NodeId id);
  bool expand_all(std::size_t most_copies);
  void push_from(std::span<const Visits> starts, StepBudget& budget);

  const Graph& graph_;
  std::vector<NodeId> nodes_;  // sorted
  RunningTotals& totals_;
  const std::vector<bool>& matters_;
  Interner<Copy> copies_;
  Graph unrolled_;
  std::vector<bool> is_exit_;  // by copy; any other has no edges until it is expanded
  ByNode visits_;
  double missing_ = 0;
};

}  // namespace alea::exact
