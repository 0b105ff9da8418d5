// Games to be played, and how they went.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "alea/sim/engine.hpp"

namespace alea::app {

enum class Stopped : std::uint8_t { games, precision, decided, interrupted };

// In the order of Stopped.
inline const Names& stop_names() {
  static const Names names = {"games", "precision", "decided", "interrupted"};
  return names;
}

// What a stopping rule makes of the games so far.
struct Outlook {
  std::optional<Stopped> stop;
  double games_needed = 0;  // a guess, for the progress bar
};

using StoppingRule = std::function<Outlook(const Tally& so_far)>;

// With no cap given, a run that shows no sign of ever meeting its rule ends here.
inline constexpr std::uint64_t kGamesToGiveUp = 1'000'000'000;

struct Job {
  std::size_t number;  // among those of one command
  const Measures& measures;
  std::function<std::unique_ptr<sim::Engine>(sim::Kernel kernel, std::uint64_t games)> engine;
  std::uint64_t seed;
  std::uint64_t games;  // under a stopping rule, the most
  StoppingRule rule;    // may be empty
};

struct Played {
  Tally tally;
  std::vector<sim::Range> ranges;
  Stopped stopped = Stopped::games;
};

}  // namespace alea::app
