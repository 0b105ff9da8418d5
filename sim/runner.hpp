// A run is one fold over a range of game indices.
#pragma once

#include <cstdint>
#include <functional>

#include "alea/sim/engine.hpp"

namespace alea::sim {

// Sees the tally of a complete prefix of the games, several times a second.
using Observer = std::function<void(const Tally& so_far)>;

// The tally of these games, played on the threads at hand. It does not depend on their number.
Tally run(const Engine& engine, std::uint64_t seed, Range games, const Observer& observe = {});

}  // namespace alea::sim
