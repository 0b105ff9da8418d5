#include "sim/sampler.hpp"

namespace alea::sim {
namespace {

class AmendedSampler final : public Sampler {
 public:
  AmendedSampler(std::unique_ptr<Sampler> played, Amendment amend)
      : Sampler(played->variables()), played_(std::move(played)), amend_(std::move(amend)) {
    remark = played_->remark;
  }

  Kernel kernel() const override { return played_->kernel(); }
  std::size_t games_at_once() const override { return played_->games_at_once(); }

  void play(std::uint64_t seed, Range games, Batch& batch) const override {
    played_->play(seed, games, batch);
    amend_(seed, games, batch);
  }

  void play_all(std::uint64_t seed, Range games, const BatchUser& use) const override {
    played_->play_all(seed, games, [&](Range part, Batch& batch) {
      amend_(seed, part, batch);
      use(part, batch);
    });
  }

 private:
  std::unique_ptr<Sampler> played_;
  Amendment amend_;
};

}  // namespace

std::unique_ptr<Sampler> amended(std::unique_ptr<Sampler> played, Amendment amend) {
  return std::make_unique<AmendedSampler>(std::move(played), std::move(amend));
}

void replay_lane(const Sampler& other, std::uint64_t seed, Range games, std::size_t lane,
                 Batch& batch) {
  Batch one(other.variables().size());
  other.play(seed, {games.begin + lane, games.begin + lane + 1}, one);
  for (std::size_t v = 0; v < other.variables().size(); ++v)
    batch.column(v)[lane] = one.column(v)[0];
}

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
    tally.add(variables_, batch, part.begin);
    for (std::uint64_t game = part.begin; const std::int64_t value : batch.column(0)) {
      if (game++ % 2 == 1) ++tally.neighbours[earlier][class_of(value)];
      earlier = class_of(value);
    }
  });
}

}  // namespace alea::sim
