// The files written during a run: the checkpoint, and the CSV with a row for each game.
#pragma once

#include <optional>
#include <string>

#include "engine/engine.hpp"

namespace alea {

struct RunFiles {
  std::optional<std::string> checkpoint;
  std::optional<std::string> each;
};

// A file that cannot be written does not stop the games, and is named in the result's failures.
Result simulate_with(const RunFiles& files, Engine& engine, Study study);

}  // namespace alea
