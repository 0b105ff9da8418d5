// A run is one fold over a range of game indices.
#pragma once

#include <cstdint>
#include <functional>

#include "alea/sim/engine.hpp"

namespace alea::sim {

// The threads that the process may use by default.
int hardware_threads();

// Sees the tally of a complete prefix of the games, several times a second.
using Observer = std::function<void(const Tally& so_far)>;

// The tally of these games. It does not depend on the number of threads.
Tally run(const Engine& engine, std::uint64_t seed, Range games, int threads,
          const Observer& observe = {});

}  // namespace alea::sim
