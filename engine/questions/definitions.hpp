// The config's `given` and its tables under [metrics].
#pragma once

#include <vector>

#include "core/declaration.hpp"
#include "core/measures.hpp"

namespace alea {

// met[given] is the chance that a game meets the config's condition, and met[NAME] a metric's.
inline constexpr std::string_view kMetMetric = "met";
inline constexpr std::string_view kConfigCondition = "given";

// The keys of a table under [metrics].
const std::vector<Parameter>& definition_keys();

// Adds their variables and metrics to the measures, and returns the families of those metrics.
// `candidate` is the seat that [candidate] stands for in `given`, from 0.
std::vector<MetricFamily> define_questions(const Settings& config, const Setup& setup,
                                           int candidate, Measures& measures);

}  // namespace alea
