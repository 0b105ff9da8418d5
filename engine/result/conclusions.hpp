// Conclusions that need all of a result's summaries.
#pragma once

#include <span>

#include "engine/result/result.hpp"

namespace alea {

// The headline, or for the most even game each seat's value of it. None if any is missing.
std::vector<const MetricResult*> judged_rows(const Summary& summary);

// Marks the best points of a sweep: by exact value if all have one, and otherwise by estimate.
void mark_best(std::span<Summary> summaries);

// The candidate that a comparison shows to be better, if it shows one.
const Summary* better_of(const Comparison& comparison, const Result& result);

// Judges all the summaries' tests together. `alpha` is the chance of any false alarm.
void add_verdict(Result& result, double alpha);

}  // namespace alea
