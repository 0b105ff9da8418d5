#pragma once

#include <vector>

#include "alea/exact/graph.hpp"
#include "alea/exact/number.hpp"
#include "alea/model/solution.hpp"

namespace alea::exact {

// The histogram of a variable that counts up during a game. `index` is its number in records.
std::vector<Number> count_histogram(const Graph& graph, int index, const Variable& variable,
                                    const Number& one, const Effort& effort);

}  // namespace alea::exact
