// Policy evaluation: the exact distributions of the variables, in a graph whose choices are fixed.
#pragma once

#include <span>

#include "exact/distributions.hpp"
#include "exact/graph.hpp"

namespace alea::exact {

// Whether every game reaches an end or uses up its clock.
bool always_ends(const Graph& graph);

// Throws NeverEnds unless every game ends.
Distributions evaluate(const Graph& graph, std::span<const Variable> variables,
                       const Effort& effort);

// The long-run mean amounts recorded per tick, if the clock never runs out.
struct LongRun {
  std::vector<Number> rates;                 // by variable
  std::vector<std::vector<Number>> endings;  // by variable and bin, if a tick were the last
};
LongRun long_run(const Graph& graph, std::span<const Variable> variables, const Effort& effort);

// The histogram of a variable that counts up during a game. `index` is its number in records.
std::vector<Number> count_histogram(const Graph& graph, int index, const Variable& variable,
                                    const Number& one, const Effort& effort);

}  // namespace alea::exact
