// The hot loop. Highway compiles this file once for each instruction set.
//
// A step makes a few passes over the batch. Vectors draw every game's next word and work out its
// place in the table; then plain loads fetch the entries, and plain increments count the events.

#include <algorithm>

#include "alea/sim/rules.hpp"
#include "alea/sim/walk.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "alea/sim/walk_vector.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_NEON
HWY_BEFORE_NAMESPACE();
namespace alea::sim::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using D32 = hn::ScalableTag<std::uint32_t>;
using D64 = hn::ScalableTag<std::uint64_t>;
using V32 = hn::Vec<D32>;
using V64 = hn::Vec<D64>;

constexpr std::size_t kWidth = hn::MaxLanes(D32());
constexpr std::uint64_t kPcgMultiplier = 6364136223846793005U;

V32 all(std::uint32_t value) { return hn::Set(D32(), value); }
V64 all64(std::uint64_t value) { return hn::Set(D64(), value); }
V32 as32(V64 v) { return hn::BitCast(D32(), v); }
V64 as64(V32 v) { return hn::BitCast(D64(), v); }

V64 mix_lanes(V64 bits) {
  bits = (bits ^ hn::ShiftRight<30>(bits)) * all64(kMixFirst);
  bits = (bits ^ hn::ShiftRight<27>(bits)) * all64(kMixSecond);
  return bits ^ hn::ShiftRight<31>(bits);
}

V32 high_half_of_product(V32 a, V32 b) {
  const V64 even = hn::MulEven(a, b);
  const V64 odd = hn::MulEven(as32(hn::ShiftRight<32>(as64(a))), as32(hn::ShiftRight<32>(as64(b))));
  return hn::OddEven(as32(odd), as32(hn::ShiftRight<32>(even)));
}

// The pcg32 generators of one vector of games. A state is twice as wide as a word, so the games in
// even and in odd lanes have a vector each.
struct Generators {
  V64 even, odd;
  V64 even_increment, odd_increment;

  // As the library's constructor does.
  void seed(const Streams& streams, std::uint64_t first_game) {
    const V64 games = all64(first_game * kGolden) + (hn::Iota(D64(), 0) * all64(2 * kGolden));
    const auto start = [&](V64 game, V64& state, V64& increment) {
      increment = hn::ShiftLeft<1>(mix_lanes(all64(streams.sequence_key) + game)) | all64(1);
      state = advanced(mix_lanes(all64(streams.state_key) + game) + increment, increment);
    };
    start(games, even, even_increment);
    start(games + all64(kGolden), odd, odd_increment);
  }

  static V64 advanced(V64 state, V64 increment) {
    return (state * all64(kPcgMultiplier)) + increment;
  }

  // PCG's XSH RR output.
  V32 word() const {
    const V32 bits = hn::OddEven(as32(hn::ShiftLeft<5>(odd ^ hn::ShiftRight<18>(odd))),
                                 as32(hn::ShiftRight<27>(even ^ hn::ShiftRight<18>(even))));
    const V32 turn = hn::ShiftRight<27>(hn::OddEven(as32(odd), as32(hn::ShiftRight<32>(even))));
    return (bits >> turn) | (bits << ((all(32) - turn) & all(31)));
  }

  HWY_INLINE V32 accepted_word(V32 width, V32 lowest) {
    V32 drawn = word();
    even = advanced(even, even_increment);
    odd = advanced(odd, odd_increment);
    if (HWY_UNLIKELY(!hn::AllFalse(D32(), drawn * width < lowest))) {
      drawn = redraw(drawn, width, lowest);
    }
    return drawn;
  }

  // Only the games whose words were rejected move on.
  HWY_NOINLINE V32 redraw(V32 drawn, V32 width, V32 lowest) {
    for (auto again = drawn * width < lowest; !hn::AllFalse(D32(), again);
         again = drawn * width < lowest) {
      drawn = hn::IfThenElse(again, word(), drawn);
      const V32 lanes = hn::VecFromMask(D32(), again);
      even = hn::IfVecThenElse(as64(hn::DupEven(lanes)), advanced(even, even_increment), even);
      odd = hn::IfVecThenElse(as64(hn::DupOdd(lanes)), advanced(odd, odd_increment), odd);
    }
    return drawn;
  }
};

template <bool kWide, bool kCounts>
class Walk {
 public:
  Walk(const Table& table, const Streams& streams, Range games, Walked& walked)
      : table_(table),
        draw_(table.draw_width),
        walked_(walked),
        lanes_((games.size() + kWidth - 1) / kWidth * kWidth) {
    for (std::size_t lane = 0; lane < lanes_; lane += kWidth) {
      generators_[lane / kWidth].seed(streams, games.begin + lane);
      store(all(table.start), entries_, lane);
      if (kWide) store(all(static_cast<std::uint32_t>(table.endings.size())), offsets_, lane);
      if (kCounts) store(all(table.clock > 0 ? table.clock : 1), clocks_, lane);
    }
    if (kCounts) std::ranges::fill(walked.counts, 0);
  }

  void run() {
    for (std::int64_t steps = 0; any_game_is_on(); ++steps) {
      if (steps == kMostSteps) refuse_endless_game();
      find_indices();
      fetch_entries();
      if (kCounts) count_events();
    }
    const V32 offset_mask = all(table_.offset.mask);
    for (std::size_t lane = 0; lane < lanes_; lane += kWidth) {
      const V32 ending = kWide ? load(offsets_, lane) : load(entries_, lane) & offset_mask;
      store(ending, walked_.endings, lane);
    }
  }

 private:
  using Lanes = std::array<std::uint32_t, kLanes>;

  static V32 load(const Lanes& from, std::size_t lane) { return hn::Load(D32(), &from[lane]); }
  static void store(V32 v, Lanes& to, std::size_t lane) { hn::Store(v, D32(), &to[lane]); }

  // The first vector usually settles it.
  bool any_game_is_on() const {
    const V32 width_bits = all(table_.width.mask << table_.width.shift);
    for (std::size_t lane = 0; lane < lanes_; lane += kWidth) {
      if (!hn::AllTrue(D32(), (load(entries_, lane) & width_bits) == all(0))) return true;
    }
    return false;
  }

  void find_indices() {
    const V32 draw_width = all(draw_.width);
    const V32 lowest = all(draw_.lowest);
    const V32 offset_mask = all(table_.offset.mask);
    const V32 width_shift = all(static_cast<std::uint32_t>(table_.width.shift));
    const V32 width_mask = all(table_.width.mask);
    const V32 tick_shift = all(static_cast<std::uint32_t>(table_.tick.shift));
    const V32 tick_mask = all(table_.tick.mask);
    for (std::size_t lane = 0, end = lanes_; lane < end; lane += kWidth) {
      const V32 word = generators_[lane / kWidth].accepted_word(draw_width, lowest);
      const V32 entry = load(entries_, lane);
      const V32 width = (entry >> width_shift) & width_mask;
      V32 outcome = high_half_of_product(word, width);
      if (kCounts) {
        const V32 clock = load(clocks_, lane) - ((entry >> tick_shift) & tick_mask);
        store(clock, clocks_, lane);
        outcome = hn::IfThenElse(clock == all(0), width, outcome);
      }
      store((kWide ? load(offsets_, lane) : entry & offset_mask) + outcome, indices_, lane);
    }
  }

  template <class Each>
  HWY_INLINE void for_each_lane(Each each) const {
    for (std::size_t first = 0, end = lanes_; first < end; first += kWidth) {
      HWY_UNROLL(16)
      for (std::size_t i = 0; i < kWidth; ++i) each(first + i);
    }
  }

  void fetch_entries() {
    const std::uint32_t* entries = table_.entries.data();
    const std::uint32_t* offsets = table_.wide_offsets.data();
    for_each_lane([&](std::size_t lane) {
      const std::uint32_t index = indices_[lane];
      entries_[lane] = entries[index];
      if (kWide) offsets_[lane] = offsets[index];
    });
  }

  void count_events() {
    const V32 event_shift = all(static_cast<std::uint32_t>(table_.event.shift));
    const V32 event_mask = all(table_.event.mask);
    V32 lanes = hn::Iota(D32(), 0);
    for (std::size_t lane = 0, end = lanes_; lane < end; lane += kWidth) {
      const V32 event = (load(entries_, lane) >> event_shift) & event_mask;
      store((event * all(kLanes)) + lanes, indices_, lane);
      lanes = lanes + all(kWidth);
    }
    std::uint32_t* counts = walked_.counts.data();
    for_each_lane([&](std::size_t lane) { ++counts[indices_[lane]]; });
  }

  const Table& table_;
  Draw draw_;
  Walked& walked_;
  std::size_t lanes_;  // the games, rounded up to whole vectors
  std::array<Generators, kLanes / kWidth> generators_;
  alignas(64) Lanes entries_;
  alignas(64) Lanes offsets_;
  alignas(64) Lanes clocks_;  // ticks left; a game with no clock stays at 1
  alignas(64) Lanes indices_;
};

template <bool kWide, bool kCounts>
void walk_as(const Table& table, const Streams& streams, Range games, Walked& walked) {
  Walk<kWide, kCounts>(table, streams, games, walked).run();
}

void walk(const Table& table, const Streams& streams, Range games, Walked& walked) {
  if (table.wide()) {
    (table.counts() ? walk_as<true, true> : walk_as<true, false>)(table, streams, games, walked);
  } else {
    (table.counts() ? walk_as<false, true> : walk_as<false, false>)(table, streams, games, walked);
  }
}

void draw_words(const Streams& streams, std::uint64_t first_game, const Draw& draw,
                std::span<std::uint32_t> words) {
  const V32 width = all(draw.width);
  const V32 lowest = all(draw.lowest);
  std::array<Generators, kLanes / kWidth> generators;
  for (std::size_t i = 0; i < generators.size(); ++i) {
    generators[i].seed(streams, first_game + (i * kWidth));
  }
  for (std::size_t at = 0; at < words.size(); at += kWidth) {
    hn::StoreU(generators[at % kLanes / kWidth].accepted_word(width, lowest), D32(), &words[at]);
  }
}

}  // namespace
}  // namespace alea::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace alea::sim {

namespace {

template <class Function>
Function if_supported(Kernel kernel, Function avx2, Function avx512, Function neon) {
  const std::int64_t supported = hwy::SupportedTargets();
  if (kernel == Kernel::avx2 && (supported & HWY_AVX2) != 0) return avx2;
  if (kernel == Kernel::avx512 && (supported & HWY_AVX3) != 0) return avx512;
  return kernel == Kernel::neon && (supported & HWY_NEON) != 0 ? neon : nullptr;
}

}  // namespace

Walker walker_for(Kernel kernel) {
  if (kernel == Kernel::scalar) return walk_scalar;
  return if_supported<Walker>(kernel, HWY_CHOOSE_AVX2(walk), HWY_CHOOSE_AVX3(walk),
                              HWY_CHOOSE_NEON(walk));
}

WordSource word_source_for(Kernel kernel) {
  if (kernel == Kernel::direct || kernel == Kernel::scalar) return draw_words_scalar;
  return if_supported<WordSource>(kernel, HWY_CHOOSE_AVX2(draw_words), HWY_CHOOSE_AVX3(draw_words),
                                  HWY_CHOOSE_NEON(draw_words));
}

}  // namespace alea::sim
#endif
