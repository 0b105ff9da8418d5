// The joint distribution of some variables at the end of a game. Probability is pushed through the
// graph's components in order, and each node holds it by the totals so far.
#pragma once

#include <functional>

#include "exact/joint.hpp"
#include "exact/limits.hpp"
#include "exact/running_totals.hpp"

namespace alea::exact {

// Is told how often each record that changes the totals is made, and from which totals.
using RecordWatcher = std::function<void(std::span<const std::int64_t> before, const Record& record,
                                         const Number& times)>;

// Every game of the graph must end.
JointDistribution joint_of_totals(const Graph& graph, RunningTotals totals, StepBudget& budget,
                                  const RecordWatcher& watch = {});

}  // namespace alea::exact
