// The games of one job so far, as results and checkpoints store them.
#pragma once

#include <string>
#include <vector>

#include "core/words.hpp"
#include "sim/sampler.hpp"

namespace alea {

enum class Stopped : std::uint8_t { games, precision, decided, interrupted };

inline Names stopped_names() { return {"games", "precision", "decided", "interrupted"}; }

struct PlayedGames {
  std::size_t job = 0;
  std::string policy;              // the digest of the solved strategies
  std::vector<sim::Range> ranges;  // ascending, and never adjacent
  Names variables;
  Tally tally;
  Stopped stopped = Stopped::games;
};

}  // namespace alea
