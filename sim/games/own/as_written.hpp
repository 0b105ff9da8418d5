// Plays a user's game by calling its rules for every step.
#pragma once

#include <memory>

#include "alea/model/games/own/unfolding.hpp"
#include "alea/sim/engine.hpp"
#include "alea/sim/trace.hpp"

namespace alea::sim {

std::unique_ptr<Engine> engine_as_written(std::shared_ptr<const SeatedGame> seated,
                                          std::vector<Variable> variables);

// A line for each step.
Trace trace_as_written(const SeatedGame& seated, std::size_t variables, std::uint64_t seed,
                       std::uint64_t game, const std::optional<GivenFaces>& given);

// The mean of a few games, which are always the same ones.
double usual_steps(const SeatedGame& seated);

}  // namespace alea::sim
