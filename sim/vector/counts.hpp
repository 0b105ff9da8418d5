// How often each event has come up in each game of a vector.

// Highway's guard, which lets the file in once for each instruction set.
#if defined(ALEA_VECTOR_COUNTS) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEA_VECTOR_COUNTS
#undef ALEA_VECTOR_COUNTS
#else
#define ALEA_VECTOR_COUNTS
#endif

#include <bit>

#include "sim/vector/lanes.hpp"

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_NEON
HWY_BEFORE_NAMESPACE();
namespace alea::sim::HWY_NAMESPACE {

struct FieldReader {
  explicit FieldReader(const Field& field)
      : shift(all(static_cast<std::uint32_t>(field.shift))), mask(all(field.mask)) {}

  V32 of(V32 entry) const { return (entry >> shift) & mask; }

  V32 shift, mask;
};

// Events are counted in the entries of this many steps at once.
inline constexpr std::size_t kStepsKept = 16;
using Recent = std::array<BatchLanes, kStepsKept>;

// Counts 32 events in each game, with no branch and no scattered write. Each event has a bit of a
// lane, and its count is that bit of the planes, read as a binary number.
class BitCounter {
 public:
  void clear() {
    depth_ = kPlanesInATree;
    for (std::size_t plane = 0; plane < depth_; ++plane) planes_[plane] = all(0);
  }

  // `bit_of(i)` has the bit of the event in the ith of kStepsKept steps.
  HWY_INLINE void add(const auto& bit_of, std::uint64_t steps_so_far) {
    V32 carry = carry_of<kPlanesInATree>(bit_of, 0);
    if (steps_so_far >> depth_ != 0) planes_[depth_++] = all(0);
    for (std::size_t plane = kPlanesInATree; plane < depth_; ++plane) {
      const V32 before = planes_[plane];
      planes_[plane] = before ^ carry;
      carry = carry & before;
    }
  }

  void clear(V32 lanes) {
    for (std::size_t plane = 0; plane < depth_; ++plane)
      planes_[plane] = hn::AndNot(lanes, planes_[plane]);
  }

  V32 count(std::uint32_t bit) const {
    V32 count = all(0);
    for (std::size_t plane = depth_; plane-- > 0;) {
      count = (count + count) - hn::VecFromMask(D32(), hn::TestBit(planes_[plane], all(1U << bit)));
    }
    return count;
  }

 private:
  static constexpr std::size_t kPlanesInATree = std::bit_width(kStepsKept) - 1;

  // Harley and Seal's tree of carry-save adders, over 2^kHeight steps.
  template <std::size_t kHeight>
  HWY_INLINE V32 carry_of(const auto& bit_of, std::size_t first) {
    if constexpr (kHeight == 0) {
      return bit_of(first);
    } else {
      const V32 a = carry_of<kHeight - 1>(bit_of, first);
      const V32 b = carry_of<kHeight - 1>(bit_of, first + (1U << (kHeight - 1)));
      const V32 before = planes_[kHeight - 1];
      planes_[kHeight - 1] = hn::Xor3(a, b, before);
      return majority(a, b, before);
    }
  }

  VectorArray<V32, 32> planes_;
  std::size_t depth_;
};

// The counts of one vector of games.
class EventCounts {
 public:
  void clear(const Table& table, std::uint32_t* counts) {
    events_ = static_cast<std::uint32_t>(table.events.size());
    counts_ = counts;
    for (BitCounter& counter : counters_) counter.clear();
    for (std::uint32_t event = 0; event < events_ && !in_bits(); ++event) store(all(0), event);
  }

  // An entry of 0 counts as no event.
  HWY_NOINLINE void add(const Recent& entries, std::size_t vector, const Field& field,
                        std::uint64_t steps_so_far) {
    if (!in_bits()) {
      for (const BatchLanes& step : entries) {
        for (std::size_t lane = 0; lane < kWidth; ++lane)
          ++counts_[(field.of(step[vector].of[lane]) * kLanes) + lane];
      }
      return;
    }
    // On x86 and Arm alike, a vector shifted by 32 to 63, or by -32 to -1, is 0.
    const FieldReader reader(field);
    VectorArray<V32, kStepsKept> events;
    counters_[0].add(
        [&](std::size_t step) {
          return all(1) << (events[step] = reader.of(entries[step][vector].load()));
        },
        steps_so_far);
    if (events_ <= 32) return;
    counters_[1].add([&](std::size_t step) { return all(1) << (events[step] - all(32)); },
                     steps_so_far);
  }

  // Stores the counts, after adding the entries of the last `pending` of so many steps.
  HWY_NOINLINE void finish(Recent& entries, std::size_t vector, const Field& field,
                           std::uint64_t steps, std::size_t pending) {
    for (; pending < kStepsKept; ++pending) entries[pending][vector].store(all(0));
    add(entries, vector, field, steps);
    for (std::uint32_t event = 1; event < events_ && in_bits(); ++event)
      store(counters_[event / 32].count(event % 32), event);
  }

  // After finish(): counts from zero in the lanes that are all ones, and goes on in the others.
  void resume(Recent& entries, std::size_t vector, V32 lanes) {
    for (BatchLanes& step : entries) step[vector].store(all(0));
    counters_[0].clear(lanes);
    if (events_ > 32) counters_[1].clear(lanes);
    for (std::uint32_t event = 1; event < events_ && !in_bits(); ++event)
      store(hn::AndNot(lanes, hn::LoadU(D32(), counts_ + (event * kLanes))), event);
  }

 private:
  bool in_bits() const { return events_ <= 32 * counters_.size(); }
  void store(V32 count, std::uint32_t event) const {
    hn::StoreU(count, D32(), counts_ + (event * kLanes));
  }

  std::array<BitCounter, 2> counters_;
  std::uint32_t* counts_;
  std::uint32_t events_;
};

}  // namespace alea::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
