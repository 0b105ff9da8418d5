#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "alea/app/output_file.hpp"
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

// Appends a CSV row for each of the games; the header goes before game 0.
void write_each_game(const sim::Engine& engine, std::uint64_t seed, sim::Range games,
                     const Measures& measures, OutputFile& file);

}  // namespace alea::app
