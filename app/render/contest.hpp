// A comparison in words and tables.
#pragma once

#include <string>

#include "alea/app/report.hpp"

namespace alea::app {

// For a report of one study: the verdict, the ranking or the matrix, and each pair.
std::string contest_text(const Report& report, const Contest& contest);

// How the candidates were seated.
std::string seating_text(const Contest& contest, const Result& any);

// By result: "2", or "2 (too close to call against bold)"; empty when it has no rank.
Names rank_texts(const Report& report);

// The candidate that a comparison shows to be better, if it shows one.
const Result* better_of(const Comparison& comparison, const Report& report);

}  // namespace alea::app
