// From a config's `strategies`, `players` and `seats` to a strategy for each seat.
#pragma once

#include <vector>

#include "core/declaration.hpp"

namespace alea {

// The strategies in the [strategies] table, all checked, whether or not they play.
std::vector<Strategy> define_strategies(const Value& tables, const Declaration& game);

std::vector<Strategy> seat_players(const Settings& config, const Settings& rules,
                                   const std::vector<Strategy>& defined, const Declaration& game);

// The strategies that `compare` names, if the config has that key.
std::vector<Strategy> name_candidates(const Settings& config, const std::vector<Strategy>& defined,
                                      const Declaration& game);

}  // namespace alea
