// A comparison in words and tables.
#pragma once

#include <string>

#include "alea/app/render/blocks.hpp"
#include "alea/app/report.hpp"

namespace alea::app {

// For a report of one study: the verdict, the ranking or the matrix, and each pair.
// The differences, each with its verdict.
Blocks pairs_table(const Report& report);

Blocks contest_text(const Report& report, const Contest& contest);

// "mine - solo"
std::string pair_name(const Comparison& pair, const Report& report);

// How the candidates were seated.
std::string seating_text(const Contest& contest, const Result& any);

// By result: "2", or "2 (too close to call: bold)"; empty when it has no rank.
Names rank_texts(const Report& report);

// One result for each candidate, best first.
std::vector<const Result*> by_rank(const Report& report);

// In a round robin, the headline of one candidate against another; null if they did not meet.
const MetricResult* meeting_of(const Result& own, const Result& other, const Report& report);

// The candidate that a comparison shows to be better, if it shows one.
const Result* better_of(const Comparison& comparison, const Report& report);

}  // namespace alea::app
