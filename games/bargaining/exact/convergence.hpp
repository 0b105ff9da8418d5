// How the equilibrium approaches Nash's solution as offers come faster.
//
// Source: Binmore, Rubinstein and Wolinsky, The Nash bargaining solution in economic modelling,
// 1986.
#pragma once

#include <optional>

#include "core/explanation.hpp"
#include "games/bargaining/bargaining.hpp"

namespace alea::exact {

// Nothing for rules that have no such limit, such as those with a deadline.
std::optional<Section> convergence(const Bargaining& game);

}  // namespace alea::exact
