// The chance of a total, such as points[>=10], depends on what was recorded before a choice, and a
// game's state need not hold that. So a situation can have one more field.
#pragma once

#include <optional>

#include "exact/graph.hpp"
#include "games/custom/state_space.hpp"

namespace alea::exact {

inline constexpr const char* kRecordedField = "recorded";

// Whether the metric is such a chance.
bool is_chance_of_total(const Metric& metric);

// "recorded=7", for a total in the units that the metric's variable counts.
FieldText recorded_field(const CustomGame& game, const Metric& metric, std::uint32_t total);

struct Recorded {
  std::uint32_t total = 0;
  std::string sentence;  // says which total was assumed, if that is not obvious
};

// The total at a choice of the open graph: the given one, or else the least that it can be.
Recorded recorded_at(const CustomGame& game, const Graph& graph, NodeId choice,
                     const Metric& metric, std::optional<double> given);

}  // namespace alea::exact
