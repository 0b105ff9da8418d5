// The games of one job so far, as results and checkpoints store them.
#pragma once

#include <string>
#include <vector>

#include "alea/model/words.hpp"
#include "alea/sim/engine.hpp"

namespace alea::app {

enum class Stopped : std::uint8_t { games, precision, decided, interrupted };

inline Names stopped_names() { return {"games", "precision", "decided", "interrupted"}; }

struct Played {
  std::size_t job = 0;
  std::string policy;              // the digest of the solved strategies
  std::vector<sim::Range> ranges;  // rising, with gaps between them
  Names variables;
  Tally tally;
  Stopped stopped = Stopped::games;
};

// Of its job, ranges and tally. A stored copy carries it, which shows any damage to their digits.
std::string check_of(const Played& played);

}  // namespace alea::app
