// The games that wait for a lane, and which game each lane is playing.

// Highway's guard, which lets the file in once for each instruction set.
#if defined(ALEA_VECTOR_QUEUE) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEA_VECTOR_QUEUE
#undef ALEA_VECTOR_QUEUE
#else
#define ALEA_VECTOR_QUEUE
#endif

#include <algorithm>
#include <numeric>

#include "sim/vector/generators.hpp"

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_NEON
HWY_BEFORE_NAMESPACE();
namespace alea::sim::HWY_NAMESPACE {

// The random words of a batch of games.
struct Sources {
  HWY_INLINE void start(const Table& table, std::uint64_t seed, std::uint64_t first_game) {
    dice.start(Streams(seed, Streams::kDice), first_game, table.draw);
    if (table.mixes()) strategies.start(Streams(seed, Streams::kStrategies), first_game, Draw(1));
  }

  Generators dice;
  Generators strategies;  // started only if the table mixes
};

class GameQueue {
 public:
  // The first batch of the games is in the lanes already.
  GameQueue(const Table& table, std::uint64_t seed, Range games, std::span<BatchOutcome> played)
      : table_(table), seed_(seed), games_(games), played_(played) {
    std::iota(game_in_.begin(), game_in_.end(), 0);
  }

  bool empty() const { return next_ == games_.size(); }
  // The step at which the oldest game in any lane began.
  std::uint64_t earliest_start() const { return std::ranges::min(started_at_); }

  // Keeps the outcome of a lane's game.
  void collect(std::size_t lane, const BatchOutcome& lanes) {
    BatchOutcome& batch = played_[game_in_[lane] / kLanes];
    const std::size_t own = game_in_[lane] % kLanes;
    batch.endings[own] = lanes.endings[lane];
    for (std::size_t row = kLanes; row < lanes.counts.size(); row += kLanes)
      batch.counts[row + own] = lanes.counts[row + lane];
  }

  void start_next(std::size_t lane, Sources& sources, std::uint64_t step) {
    if (next_ % kLanes == 0) start_batch();
    sources.dice.take(lane, waiting_.dice, next_ % kLanes);
    if (table_.mixes()) sources.strategies.take(lane, waiting_.strategies, next_ % kLanes);
    game_in_[lane] = next_++;
    started_at_[lane] = step;
  }

 private:
  HWY_NOINLINE void start_batch() { waiting_.start(table_, seed_, games_.begin + next_); }

  Sources waiting_;
  const Table& table_;
  std::uint64_t seed_;
  Range games_;
  std::span<BatchOutcome> played_;
  std::array<std::uint32_t, kLanes> game_in_{};  // counted from the first of the games
  std::array<std::uint64_t, kLanes> started_at_{};
  std::uint32_t next_ = kLanes;
};

}  // namespace alea::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
