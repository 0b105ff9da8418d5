// What a graph with no open choices records, exactly.
#pragma once

#include <span>

#include "alea/exact/graph.hpp"
#include "alea/exact/laws.hpp"

namespace alea::exact {

// Whether every game reaches an end or uses up its clock.
bool always_ends(const Graph& graph);

// Throws NeverEnds unless every game ends.
Laws evaluate(const Graph& graph, std::span<const Variable> variables, const Effort& effort);

// The mean amounts recorded for each tick when the clock never runs out.
struct LongRun {
  std::vector<Number> rates;                 // by variable
  std::vector<std::vector<Number>> endings;  // by variable and bin, if a tick were the last
};
LongRun long_run(const Graph& graph, std::span<const Variable> variables, const Effort& effort);

}  // namespace alea::exact
