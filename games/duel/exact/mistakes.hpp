#pragma once

#include <vector>

#include "alea/model/explanation.hpp"
#include "alea/model/games/duel.hpp"
#include "alea/model/objective.hpp"

namespace alea::exact {

// What one seat loses against the best response to the other; alone, against the best play.
Section duel_mistakes(const Duel& game, const Setup& setup, const std::vector<DuelPolicy>& policies,
                      int seat, const Objective& objective);

}  // namespace alea::exact
