// The keys at the top of a config.
#pragma once

#include <cstdint>
#include <vector>

#include "alea/app/game.hpp"

namespace alea::app {

inline constexpr std::int64_t kUsualGames = 1'000'000;

const std::vector<Parameter>& config_keys();

Game game_of(const Value& config);

// Refuses unknown keys, and known ones in the wrong table.
Settings checked_keys(const Value& config, const Declaration& game);

}  // namespace alea::app
