// The best play in a game that can go on for ever, among the strategies that end it.
#pragma once

#include <span>

#include "exact/minimax.hpp"

namespace alea::exact {

// Where minimax() gives an answer, this gives the same. Beyond that:
//
// - No move is made after which the game cannot be ended for certain. The value there is NaN.
// - A player who could go round a loop alone, with no reward, leaves it by the best way out.
// - A loop that takes both players is worth `stalemate`, if neither leaves it.
//
// Throws Stalls if the best play from the start still does not end, and NeverEnds if no play does.
BoundedPlay best_ending_play(const Graph& graph, std::span<const double> rewards, double stalemate);

// The same, for a caller that has found that minimax() refuses the graph.
BoundedPlay solve_end_components(const Graph& graph, std::span<const double> rewards,
                                 double stalemate);

// The most that one player can get if a game that never ends is allowed, and is worth 0. Only ends
// may have rewards.
double value_allowing_no_end(Graph graph, std::span<const double> rewards);

}  // namespace alea::exact
