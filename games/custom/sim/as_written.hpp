// Plays a user's game by calling its rules for every step.
#pragma once

#include <memory>

#include "alea/model/games/own/seated.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::sim {

std::unique_ptr<Engine> engine_as_written(std::shared_ptr<const SeatedGame> seated,
                                          std::vector<Variable> variables);

// A line for each step.
Trace trace_as_written(const SeatedGame& seated, std::size_t variables, std::uint64_t seed,
                       std::uint64_t game, const std::optional<GivenFaces>& given);

// Also in one unbroken interpreter. Nothing for a game in C++.
std::optional<Replays> replay_as_written(const SeatedGame& seated, std::uint64_t seed,
                                         std::uint64_t games);

// The mean of a few games, which are always the same ones and a small part of a run of `games`.
double usual_steps(const SeatedGame& seated, std::uint64_t games);

}  // namespace alea::sim
