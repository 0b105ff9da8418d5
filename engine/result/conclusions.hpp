// What can be said only once all of a command's results are in.
#pragma once

#include <span>

#include "alea/app/report.hpp"

namespace alea::app {

// By the exact values if all have one, and else by the estimates.
void mark_best(std::span<Result> results);

// Judges all the results' tests together, with this chance of any false alarm.
void add_verdict(Report& report, double alpha);

}  // namespace alea::app
