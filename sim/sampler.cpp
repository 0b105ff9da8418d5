#include "sim/sampler.hpp"

namespace alea::sim {

void Sampler::play_all(std::uint64_t seed, Range games, const BatchUser& use) const {
  Batch batch(variables_.size());
  in_batches(games, [&](Range part) {
    play(seed, part, batch);
    use(part, batch);
  });
}

void Sampler::tally(std::uint64_t seed, Range games, Tally& tally) const {
  std::size_t earlier = 0;
  if (games.begin % 2 == 1) {
    play_all(seed, {games.begin - 1, games.begin},
             [&](Range, const Batch& batch) { earlier = class_of(batch.column(0)[0]); });
  }
  play_all(seed, games, [&](Range part, const Batch& batch) {
    tally.add(variables_, batch);
    for (std::uint64_t game = part.begin; const std::int64_t value : batch.column(0)) {
      if (game++ % 2 == 1) ++tally.neighbours[earlier][class_of(value)];
      earlier = class_of(value);
    }
  });
}

}  // namespace alea::sim
