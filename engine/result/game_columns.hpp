#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sim/sampler.hpp"

namespace alea {

// One game's own value of a metric, or of a family of them.
struct GameColumn {
  std::string name;
  std::size_t variable;
  std::optional<std::size_t> known_when;  // blank in games in which this variable is zero
  std::function<std::string(std::int64_t value)> text;
  std::function<double(std::int64_t value)> number;
  Names labels;  // for outcomes that are not numbers; `number` is then a position among these
};

std::vector<GameColumn> game_columns(const Measures& measures);

}  // namespace alea
