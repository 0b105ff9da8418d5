// The hot loop.
//
// A step takes the batch one vector of games at a time. Vector code draws their words and works out
// their places in the table, and plain loads fetch the entries.
// The two use different parts of the core, so one vector's loads overlap the next one's
// sums.

// Highway's guard, which lets the file in once for each instruction set.
#if defined(ALEA_VECTOR_WALK) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEA_VECTOR_WALK
#undef ALEA_VECTOR_WALK
#else
#define ALEA_VECTOR_WALK
#endif

#include <bit>

#include "sim/rules.hpp"
#include "sim/vector/counts.hpp"
#include "sim/vector/look_up.hpp"
#include "sim/vector/queue.hpp"

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_NEON
HWY_BEFORE_NAMESPACE();
namespace alea::sim::HWY_NAMESPACE {

HWY_NOINLINE inline V32 lowest_accepted(V32 widths) {
  Lanes lanes{};
  lanes.store(widths);
  for (std::uint32_t& lane : lanes.of) lane = lane > 0 ? DrawOf(lane).lowest : 0;
  return lanes.load();
}

HWY_NOINLINE inline void add_points(const Table& table, std::uint64_t vectors,
                                    const BatchLanes& indices, const BatchOutcome& played) {
  for (; vectors != 0; vectors &= vectors - 1) {
    const std::size_t vector = std::countr_zero(vectors);
    // The lanes past the last game are walked too, but must leave the batch as it is.
    const std::size_t games = std::min(kWidth, played.values->games() - (vector * kWidth));
    for (std::size_t lane = 0; lane < games; ++lane)
      played.add_points(table, indices[vector].of[lane], (vector * kWidth) + lane);
  }
}

// What a batch keeps in memory as it walks.
template <bool kCounts>
struct WalkState {
  Sources sources;
  BatchLanes indices;
  BatchLanes offsets;
  std::array<BatchLanes, kCounts ? kStepsKept : 1> entries;  // of the last few steps
  VectorArray<V32, kVectors> clocks;                         // ticks left; with no clock, always 1
  std::array<EventCounts, kCounts ? kVectors : 0> counts;
};

// The rest is small enough to stay in registers.
template <LookUp kHow, bool kWide, bool kCounts>
class Walk {
 public:
  HWY_INLINE Walk(const Table& table, Range games, WalkState<kCounts>& batch, BatchOutcome& played)
      : table_(table),
        batch_(batch),
        played_(played),
        entries_(table.entries.data()),
        active_((std::uint64_t{1} << ((games.size() + kWidth - 1) / kWidth)) - 1),
        offset_mask_(all(table.offset.mask)),
        tick_mask_(all(table.tick.mask << static_cast<unsigned>(table.tick.shift))),
        tick_bit_(all(1U << static_cast<unsigned>(table.tick.shift))),
        width_shift_(all(static_cast<std::uint32_t>(table.width.shift))),
        first_width_(all(table.width.of(table.start()))) {}

  HWY_INLINE void run() {
    step<Step::first>();
    // A game that has ended stays where it is, so it does no harm to look for ends late.
    if (active_ == kAllVectors) {
      // The clock of a game that has ended stands still, so each wait must be shorter than the
      // last.
      for (std::uint32_t steps = table_.schedule.steps_before_ends, last = ~0U; steps > 0;) {
        for (; steps > 0; --steps) next<Step::unchecked>();
        if (const std::uint32_t safe = steps_on_every_clock(); safe < last) steps = last = safe;
      }
    }
    while (active_ != 0) next<Step::checked>();
  }

  // New games replace those that have ended, until the queue is empty.
  HWY_INLINE void run(GameQueue& queue) {
    step<Step::first>();
    std::uint32_t words = 0;
    while (active_ != 0) {
      if (is_time_to_check(++steps_))
        check_long_game(static_cast<std::int64_t>(steps_ - queue.earliest_start()));
      if (next_words<Step::checked>() && ++words % table_.schedule.words_between_refills == 0)
        refill(queue);
      queue.empty() ? any_step<Step::checked>() : any_step<Step::timed>();
    }
    for (std::size_t lane = 0; lane < kLanes; ++lane) queue.collect(lane, played_);
  }

 private:
  // A timed step watches the clocks; a checked one also looks for vectors whose games have ended.
  enum class Step : std::uint8_t { first, unchecked, timed, checked };

  static constexpr bool kLooksUpInRegisters = kHow == LookUp::by_insertion;
  static constexpr std::size_t kHalf = kVectors / 2;
  static constexpr std::uint64_t kAllVectors = (std::uint64_t{1} << kVectors) - 1;

  template <Step kStep>
  bool is_active(std::size_t vector) const {
    return kStep == Step::unchecked || kStep == Step::timed ||
           HWY_LIKELY(((active_ >> vector) & 1U) != 0);
  }
  BatchLanes& entries_of(std::uint64_t step) const {
    return batch_.entries[step % batch_.entries.size()];
  }

  V32 full_clock() const { return all(table_.clock > 0 ? table_.clock : 1); }

  // How many more steps no game can run out of time in.
  HWY_INLINE std::uint32_t steps_on_every_clock() const {
    if (!kCounts || !table_.schedule.runs_out_clock) return 0;
    V32 least = batch_.clocks[0];
    for (const V32& clock : batch_.clocks) least = hn::Min(least, clock);
    return hn::GetLane(hn::MinOfLanes(D32(), least)) - 1;
  }

  template <Step kStep>
  HWY_INLINE void next() {
    count_step(++steps_);
    next_words<kStep>();
    any_step<kStep>();
  }

  // Whether it took new words.
  template <Step kStep>
  HWY_INLINE bool next_words() {
    if (steps_in_word_-- > 0) {
      const V32 step_width = all(table_.draw.step_width);
      HWY_UNROLL(16)
      for (V32& word : batch_.sources.dice.words) word *= step_width;
      return false;
    }
    Generators& dice = batch_.sources.dice;
    kStep == Step::unchecked || active_ == kAllVectors ? dice.draw_again()
                                                       : dice.draw_again(active_);
    steps_in_word_ = table_.draw.steps - 1;
    return true;
  }

  template <Step kStep>
  HWY_INLINE void any_step() {
    is_plain_ ? step<kStep>() : general_step<kStep>();
  }

  // A game has ended when its next entry is an ending's own, which records nothing.
  HWY_INLINE void refill(GameQueue& queue) {
    for (std::size_t vector = 0; vector < kVectors && !queue.empty(); ++vector) {
      Lanes& indices = batch_.indices[vector];
      const auto ended = indices.load() < all(static_cast<std::uint32_t>(table_.endings.size()));
      std::uint64_t lanes = bits_of(ended);
      if (lanes == 0) continue;
      finish_counts(vector, (steps_ - 1) % kStepsKept);
      hn::Store(indices.load(), D32(), &played_.endings[vector * kWidth]);
      std::uint64_t refilled = 0;
      for (; lanes != 0 && !queue.empty(); lanes &= lanes - 1) {
        const std::size_t lane = (vector * kWidth) + std::countr_zero(lanes);
        queue.collect(lane, played_);
        queue.start_next(lane, batch_.sources, steps_);
        refilled |= lanes & -lanes;
      }
      restart(vector, mask_of(refilled));
    }
  }

  HWY_INLINE void restart(std::size_t vector, hn::Mask<D32> lanes) {
    Lanes& indices = batch_.indices[vector];
    const V32 start = all(static_cast<std::uint32_t>(table_.entries.size() - 1));
    indices.store(hn::IfThenElse(lanes, start, indices.load()));
    if constexpr (kCounts) {
      batch_.clocks[vector] = hn::IfThenElse(lanes, full_clock(), batch_.clocks[vector]);
      batch_.counts[vector].resume(batch_.entries, vector, hn::VecFromMask(D32(), lanes));
    }
    if (!kLooksUpInRegisters) fetch(vector, entries_of(steps_ - 1));
  }

  // Entries that go through memory are fetched half a step after their indices are found, and half
  // a step before they are used. So neither kind of work waits for the other's stores.
  template <Step kStep>
  HWY_INLINE void step() {
    BatchLanes& before = entries_of(steps_ - 1);
    BatchLanes& now = entries_of(steps_);
    HWY_UNROLL(16)
    for (std::size_t vector = 0; vector < kVectors; ++vector) {
      if (is_active<kStep>(vector)) {
        if (kLooksUpInRegisters && kStep != Step::first) fetch(vector, before);
        kStep == Step::first ? start(vector) : advance<kStep>(vector, before[vector].load());
      }
      const std::size_t other = vector ^ kHalf;
      if (kLooksUpInRegisters || (kStep == Step::first && vector < kHalf)) continue;
      if (is_active<kStep>(other)) fetch(other, vector < kHalf ? before : now);
    }
  }

  // For a table that mixes or tracks.
  template <Step kStep>
  HWY_INLINE void general_step() {
    BatchLanes& entries = entries_of(steps_ - 1);
    for (std::uint64_t mixing = active_; mixing != 0;) {
      for (std::uint64_t left = mixing; left != 0; left &= left - 1)
        fetch(std::countr_zero(left), entries);
      for (std::uint64_t left = mixing; left != 0; left &= left - 1) {
        const int vector = std::countr_zero(left);
        if (!table_.mixes() || !draw_for_mixes(vector, entries[vector].load()))
          mixing ^= std::uint64_t{1} << vector;
      }
    }
    if (table_.tracks()) add_points(table_, active_, batch_.indices, played_);
    for (std::size_t vector = 0; vector < kVectors; ++vector) {
      if (is_active<kStep>(vector)) advance<kStep>(vector, entries[vector].load());
    }
  }

  // Moves on the indices of the games that are at a mix; false if none is. A game whose word is
  // rejected keeps its index, and so comes to the same mix again.
  HWY_INLINE bool draw_for_mixes(std::size_t vector, V32 entry) {
    const auto mixes = hn::TestBit(entry, all(1U << static_cast<unsigned>(table_.mix.shift)));
    if (hn::AllFalse(D32(), mixes)) return false;
    const V32 width = entry >> width_shift_;
    const V32 word = batch_.sources.strategies.words[vector];
    batch_.sources.strategies.draw_again(vector, hn::VecFromMask(D32(), mixes));
    auto moves = mixes;
    if (HWY_UNLIKELY(!hn::AllFalse(D32(), hn::And(mixes, word * width < width))))
      moves = hn::AndNot(word * width < lowest_accepted(width), mixes);
    Lanes& indices = batch_.indices[vector];
    indices.store(hn::IfThenElse(
        moves, offset_of(vector, entry) + high_half_of_product(word, width), indices.load()));
    return true;
  }

  HWY_INLINE V32 offset_of(std::size_t vector, V32 entry) const {
    return kWide ? batch_.offsets[vector].load() : entry & offset_mask_;
  }

  HWY_INLINE void fetch(std::size_t vector, BatchLanes& entries) {
    look_up<kHow>(entries_, batch_.indices[vector], entries[vector]);
    if (kWide)
      look_up<kHow>(table_.wide_offsets.data(), batch_.indices[vector], batch_.offsets[vector]);
  }

  HWY_INLINE void start(std::size_t vector) {
    if constexpr (kCounts) {
      batch_.clocks[vector] = full_clock();
      batch_.counts[vector].clear(table_, played_.counts.data() + (vector * kWidth));
    }
    set_indices<false>(vector, all(static_cast<std::uint32_t>(table_.endings.size())),
                       first_width_);
  }

  template <Step kStep>
  HWY_INLINE void advance(std::size_t vector, V32 entry) {
    const V32 offset = offset_of(vector, entry);
    const V32 width = entry >> width_shift_;
    if (kStep == Step::checked && hn::AllTrue(D32(), width == all(0)))
      return finish(vector, offset);
    if constexpr (kCounts) {
      if (HWY_UNLIKELY(steps_ % kStepsKept == 0))
        batch_.counts[vector].add(batch_.entries, vector, table_.event, steps_);
      V32& clock = batch_.clocks[vector];
      clock += hn::VecFromMask(D32(), (entry & tick_mask_) == tick_bit_);
    }
    set_indices<kCounts && kStep != Step::unchecked>(vector, offset, width);
  }

  template <bool kWatchesClock>
  HWY_INLINE void set_indices(std::size_t vector, V32 offset, V32 width) {
    V32 outcome = high_half_of_product(batch_.sources.dice.words[vector], width);
    if (kWatchesClock) outcome = hn::IfThenElse(batch_.clocks[vector] == all(0), width, outcome);
    batch_.indices[vector].store(offset + outcome);
  }

  HWY_INLINE void finish(std::size_t vector, V32 ending) {
    active_ &= ~(std::uint64_t{1} << vector);
    hn::Store(ending, D32(), &played_.endings[vector * kWidth]);
    finish_counts(vector, ((steps_ - 1) % kStepsKept) + 1);
  }

  HWY_INLINE void finish_counts(std::size_t vector, std::size_t pending) {
    if constexpr (kCounts)
      batch_.counts[vector].finish(batch_.entries, vector, table_.event, steps_, pending);
  }

  const Table& table_;
  WalkState<kCounts>& batch_;
  BatchOutcome& played_;
  const std::uint32_t* entries_;
  std::uint64_t active_;                       // a bit for each vector that has a game still going
  std::uint64_t steps_ = 0;                    // taken so far
  int steps_in_word_ = table_.draw.steps - 1;  // still to come
  bool is_plain_ = !table_.mixes() && !table_.tracks();
  V32 offset_mask_, tick_mask_, tick_bit_, width_shift_, first_width_;
};

}  // namespace alea::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
