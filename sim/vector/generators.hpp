// A batch's random words, in vectors.

// Highway's guard, which lets the file in once for each instruction set.
#if defined(ALEA_VECTOR_GENERATORS) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEA_VECTOR_GENERATORS
#undef ALEA_VECTOR_GENERATORS
#else
#define ALEA_VECTOR_GENERATORS
#endif

#include "sim/vector/lanes.hpp"

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_NEON
HWY_BEFORE_NAMESPACE();
namespace alea::sim::HWY_NAMESPACE {

// The pcg32 generators of a batch. A state is twice as wide as a word, so each vector of games has
// two vectors of states, for its even and its odd lanes. A 64-bit multiplication has a long
// latency, so each loop has only one, and the processor overlaps the iterations.
class Generators {
 public:
  HWY_INLINE void start(const Streams& streams, std::uint64_t first_game, const Draw& draw) {
    draw_ = draw.whole;
    V64 even = all64(streams.game_key + (first_game * kGolden)) +
               (hn::Iota(D64(), 0) * all64(2 * kGolden));
    for (std::size_t i = 0; i < states_.size(); i += 2, even += all64(kWidth * kGolden)) {
      const V64 odd = even + all64(kGolden);
      states_[i] = times(even ^ hn::ShiftRight<30>(even), kMixFirst);
      states_[i + 1] = times(odd ^ hn::ShiftRight<30>(odd), kMixFirst);
    }
    const V64 increment_key = all64(streams.increment_key);
    for (std::size_t i = 0; i < states_.size(); ++i) {
      const V64 hash = states_[i];
      const V64 bits = times(hash ^ hn::ShiftRight<27>(hash), kMixSecond);
      states_[i] = bits ^ hn::ShiftRight<31>(bits);
      increments_[i] = (hash ^ increment_key) | all64(1);
    }
    accept_words();
  }

  HWY_INLINE void draw_again() {
    for (std::size_t i = 0; i < states_.size(); ++i) states_[i] = advanced(i);
    accept_words();
  }

  // Moves on only the vectors whose bits are set.
  HWY_NOINLINE void draw_again(std::uint64_t vectors) {
    V32 least = all(~0U);
    for (; vectors != 0; vectors &= vectors - 1) {
      const std::size_t vector = std::countr_zero(vectors);
      for (const std::size_t i : {2 * vector, (2 * vector) + 1}) states_[i] = advanced(i);
      words[vector] = output(vector);
      least = hn::Min(least, words[vector] * all(draw_.width));
    }
    if (HWY_UNLIKELY(!hn::AllFalse(D32(), least < all(draw_.lowest)))) replace_rejected();
  }

  // Moves on only the games whose lanes are all ones, and rejects nothing.
  HWY_INLINE void draw_again(std::size_t vector, V32 lanes) {
    for (const std::size_t i : {2 * vector, (2 * vector) + 1}) {
      const V32 own = i % 2 == 0 ? hn::DupEven(lanes) : hn::DupOdd(lanes);
      states_[i] = hn::IfVecThenElse(as64(own), advanced(i), states_[i]);
    }
    words[vector] = output(vector);
  }

  // Gives a lane the generator and the word of another batch's lane.
  void take(std::size_t lane, const Generators& other, std::size_t others) {
    copy_lane<std::uint64_t>(&other.states_[0], place_of(others), &states_[0], place_of(lane));
    copy_lane<std::uint64_t>(&other.increments_[0], place_of(others), &increments_[0],
                             place_of(lane));
    copy_lane<std::uint32_t>(&other.words[0], others, &words[0], lane);
  }

  VectorArray<V32, kVectors> words;

 private:
  static std::size_t place_of(std::size_t lane) {
    return (lane / kWidth * kWidth) + (lane % 2 * (kWidth / 2)) + (lane % kWidth / 2);
  }

  V64 advanced(std::size_t i) const { return times(states_[i], kPcgMultiplier) + increments_[i]; }

  // PCG's XSH RR output.
  V32 output(std::size_t vector) const {
    const V64 even = states_[2 * vector];
    const V64 odd = states_[(2 * vector) + 1];
    const V32 bits = hn::OddEven(as32(hn::ShiftLeft<5>(odd ^ hn::ShiftRight<18>(odd))),
                                 as32(hn::ShiftRight<27>(even ^ hn::ShiftRight<18>(even))));
    return rotated_right(
        bits, hn::OddEven(hn::ShiftRight<27>(as32(odd)), as32(hn::ShiftRight<59>(even))));
  }

  HWY_INLINE void accept_words() {
    const V32 width = all(draw_.width);
    V32 least = all(~0U);
    for (std::size_t vector = 0; vector < kVectors; ++vector) {
      words[vector] = output(vector);
      least = hn::Min(least, words[vector] * width);
    }
    if (HWY_UNLIKELY(!hn::AllFalse(D32(), least < all(draw_.lowest)))) replace_rejected();
  }

  // Only the games whose words were rejected move on.
  HWY_NOINLINE void replace_rejected() {
    for (std::size_t vector = 0; vector < kVectors;) {
      const auto rejected = words[vector] * all(draw_.width) < all(draw_.lowest);
      if (hn::AllFalse(D32(), rejected)) {
        ++vector;
        continue;
      }
      draw_again(vector, hn::VecFromMask(D32(), rejected));
    }
  }

  VectorArray<V64, 2 * kVectors> states_;
  VectorArray<V64, 2 * kVectors> increments_;
  DrawOf<std::uint32_t> draw_{1};
};

}  // namespace alea::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
