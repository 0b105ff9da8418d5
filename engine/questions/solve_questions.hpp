#pragma once

#include "core/game.hpp"

namespace alea {

// The game's own solution, with its questions answered and its conditions applied.
Solution solve_with_questions(GameInstance& game, const Measures& measures, const Effort& effort);

}  // namespace alea
