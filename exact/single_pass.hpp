// Expected visits in a large Markov chain with no clock, when nothing more is wanted of it. Unlike
// a Flow, this keeps no solver for a cycle that it has passed, and so takes far less memory.
#pragma once

#include "exact/flow.hpp"

namespace alea::exact {

// The visits to each node from node 0. `one` says whether to try fractions. Throws NeverEnds.
ByNode visits_in_one_pass(const Graph& graph, const Number& one, const Effort& effort);

}  // namespace alea::exact
