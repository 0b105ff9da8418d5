#pragma once

#include "alea/exact/games/bargaining/talks.hpp"
#include "alea/model/explanation.hpp"
#include "alea/model/objective.hpp"

namespace alea::exact {

inline constexpr const char* kOnlyOwnPayoff =
    "the solver finds a seat's best play only for a high payoff of its own";

inline bool is_own_payoff(const Objective& objective, int seat) {
  return objective.metric.name == "payoff" && objective.seat == seat &&
         objective.better == Better::higher;
}

// What one seat loses against the best response to the other.
Section bargaining_mistakes(const Bargaining& game, const Setup& setup,
                            const Negotiation& negotiation, int seat, const Objective& objective);

}  // namespace alea::exact
