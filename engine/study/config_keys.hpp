// The keys at the top of a config.
#pragma once

#include <cstdint>
#include <vector>

#include "core/game.hpp"

namespace alea {

inline constexpr std::int64_t kDefaultGames = 1'000'000;

const std::vector<Parameter>& config_keys();

// Refuses a game with a rule that is named like one of those keys.
GameType game_of(const Value& config);

// Refuses unknown keys, and known ones in the wrong table.
Settings checked_keys(const Value& config, const Declaration& game);

}  // namespace alea
