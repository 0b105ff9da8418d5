// What a seat learns at a choice in a game with secrets: its view, and its options.
#pragma once

#include <cstdint>
#include <vector>

#include "games/custom/state_space.hpp"

namespace alea {

// A digest of both. It goes by contents alone.
using Observation = std::uint64_t;

Observation observation_at(const Question& question, const CustomGame& game);

struct ObservedSpace {
  explicit ObservedSpace(StateSpace listed) : space(std::move(listed)) {}

  // Replays each open choice, to fill in the observations.
  void observe(const CustomGame& game);

  StateSpace space;
  std::vector<Observation> observations;  // by node, for the open choices
};

}  // namespace alea
