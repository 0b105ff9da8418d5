#include "sim/sampler.hpp"

namespace alea::sim {

void Sampler::tally(std::uint64_t seed, Range games, Tally& tally) const {
  Batch batch(variables_.size());
  std::size_t earlier = 0;
  if (games.begin % 2 == 1) {
    play(seed, {games.begin - 1, games.begin}, batch);
    earlier = class_of(batch.column(0)[0]);
  }
  in_batches(games, [&](Range part) {
    play(seed, part, batch);
    tally.add(variables_, batch);
    for (std::uint64_t game = part.begin; const std::int64_t value : batch.column(0)) {
      if (game++ % 2 == 1) ++tally.neighbours[earlier][class_of(value)];
      earlier = class_of(value);
    }
  });
}

}  // namespace alea::sim
