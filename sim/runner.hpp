// Plays a range of games in parallel and tallies them.
#pragma once

#include <cstdint>
#include <functional>

#include "sim/sampler.hpp"

namespace alea::sim {

// Sees the tally of a complete prefix of the games, several times a second.
using Observer = std::function<void(const Tally& so_far)>;

// The tally of these games, played on the current threads. It does not depend on their number.
Tally run(const Sampler& sampler, std::uint64_t seed, Range games, const Observer& observe = {});

}  // namespace alea::sim
