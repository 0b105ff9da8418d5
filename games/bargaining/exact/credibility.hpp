// Whether a pair of strategies is a Nash equilibrium, and whether it is subgame perfect.
#pragma once

#include "core/explanation.hpp"
#include "games/bargaining/exact/evaluation.hpp"

namespace alea::exact {

inline constexpr const char* kCredibilityTitle = "Nash equilibrium, or subgame perfect?";

// The verdict, and a table of the first choices that a seat would not want to make.
Section credibility(const Bargaining& game, const BargainingProfile& profile);

}  // namespace alea::exact
