// Trains a player by self-play. The result follows from the game and the number of games alone.
//
// Random play seldom reaches the positions that matter, so a pilot is trained briefly first. The
// game is surveyed again under the pilot, and the player proper is trained afresh on that survey.
#pragma once

#include <functional>
#include <optional>

#include "games/custom/learned/trained.hpp"

namespace alea::learning {

struct TrainingRequest {
  std::optional<std::int64_t> games;  // or as many as a fixed amount of work allows
  std::optional<Trained> unfinished;  // to go on from
  std::function<void(const Trained&)> after_each_stage;
};

Trained train(const CustomGame& game, const Lookahead& lookahead, TrainingRequest request);

}  // namespace alea::learning
