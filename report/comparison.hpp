// A comparison in words, tables and charts.
#pragma once

#include <string>

#include "engine/result/result.hpp"
#include "report/blocks.hpp"

namespace alea {

// The differences, each with its verdict.
Blocks pairs_table(const Result& result);

// For a result of one scenario: the verdict, the ranking or the matrix, and each pair.
Blocks comparison_text(const Result& result, const ComparisonDesign& design);
Blocks comparison_charts(const Result& result);

// "mine - solo"
std::string pair_name(const Comparison& pair, const Result& result);

// How the candidates were seated.
std::string seating_text(const ComparisonDesign& design, const Summary& any);

// For each summary: "2", or "2 (too close to call: bold)"; empty when it has no rank.
Names rank_texts(const Result& result);

}  // namespace alea
