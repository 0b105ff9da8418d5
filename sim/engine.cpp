#include "alea/sim/engine.hpp"

namespace alea::sim {

void Engine::tally(std::uint64_t seed, Range games, Tally& tally) const {
  Batch batch(variables_.size());
  std::size_t earlier = class_before(seed, games.begin);
  in_batches(games, [&](Range part) {
    play(seed, part, batch);
    tally.add(variables_, batch);
    for (const std::int64_t value : batch.column(0)) {
      if (earlier < kClasses) ++tally.neighbours[earlier][class_of(value)];
      earlier = class_of(value);
    }
  });
}

std::size_t Engine::class_before(std::uint64_t seed, std::uint64_t game) const {
  if (game == 0) return kClasses;
  Batch batch(variables_.size());
  play(seed, {game - 1, game}, batch);
  return class_of(batch.column(0)[0]);
}

}  // namespace alea::sim
