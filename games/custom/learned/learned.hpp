// The strategy `learned`: a player from a file, from the cache, or trained now.
#pragma once

#include "core/game.hpp"
#include "games/custom/custom.hpp"
#include "games/custom/learned/player.hpp"

namespace alea::learning {

CustomPolicy learned_policy(const Strategy& strategy, const CustomGame& game);

TrainedPlayer trained_player(const Strategy& strategy, const CustomGame& game);

}  // namespace alea::learning
