#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "alea/sim/engine.hpp"

namespace alea::app {

// One game's own value of a metric, or of a family of them.
struct GameColumn {
  std::string name;
  std::size_t variable;
  std::optional<std::size_t> known_when;  // blank in games in which this variable is zero
  std::function<std::string(std::int64_t value)> text;
};

std::vector<GameColumn> game_columns(const Measures& measures);

// CSV with a row for each game.
std::string each_game_header(const Measures& measures);
std::string each_game_rows(const sim::Engine& engine, std::uint64_t seed, sim::Range games,
                           const Measures& measures);

}  // namespace alea::app
