// Vectors of games, and the operations on them that Highway lacks.
//
// Pass no vector to a function of the standard library. It is compiled for another instruction set,
// and takes its arguments in another way unless it happens to be inlined.

// Highway's guard, which lets the file in once for each instruction set.
#if defined(ALEA_VECTOR_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEA_VECTOR_LANES
#undef ALEA_VECTOR_LANES
#else
#define ALEA_VECTOR_LANES
#endif

#include <hwy/highway.h>

#include <bit>
#include <cstring>

#include "sim/walk.hpp"

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_NEON
HWY_BEFORE_NAMESPACE();
namespace alea::sim::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using D32 = hn::ScalableTag<std::uint32_t>;
using D64 = hn::ScalableTag<std::uint64_t>;
using V32 = hn::Vec<D32>;
using V64 = hn::Vec<D64>;

inline constexpr std::size_t kWidth = hn::MaxLanes(D32());
inline constexpr std::size_t kVectors = kLanes / kWidth;

inline V32 all(std::uint32_t value) { return hn::Set(D32(), value); }
inline V64 all64(std::uint64_t value) { return hn::Set(D64(), value); }
inline V32 as32(V64 v) { return hn::BitCast(D32(), v); }
inline V64 as64(V32 v) { return hn::BitCast(D64(), v); }

// A mask as a bit for each lane, and back.
inline std::uint64_t bits_of(hn::Mask<D32> mask) {
  std::array<std::uint8_t, sizeof(std::uint64_t)> bytes{};
  hn::StoreMaskBits(D32(), mask, bytes.data());
  return std::bit_cast<std::uint64_t>(bytes);
}

inline hn::Mask<D32> mask_of(std::uint64_t bits) {
  return hn::TestBit(all(static_cast<std::uint32_t>(bits)), all(1) << hn::Iota(D32(), 0));
}

inline V32 high_half_of_product(V32 a, V32 b) {
  const V64 even = hn::MulEven(a, b);
  const V64 odd = hn::MulEven(as32(hn::ShiftRight<32>(as64(a))), as32(hn::ShiftRight<32>(as64(b))));
  return hn::OddEven(as32(odd), as32(hn::ShiftRight<32>(even)));
}

inline V64 times(V64 v, std::uint64_t factor) {
#if HWY_TARGET == HWY_AVX2
  // One 32-bit multiplication gives both cross products, where Highway takes two.
  const V64 crossed = as64(as32(v) * as32(all64(std::rotl(factor, 32))));
  return hn::MulEven(as32(v), as32(all64(factor))) + hn::ShiftLeft<32>(crossed) +
         (crossed & all64(~std::uint64_t{0} << 32U));
#else
  return v * all64(factor);
#endif
}

inline V32 rotated_right(V32 bits, V32 turn) {
#if HWY_TARGET == HWY_AVX3
  return {_mm512_rorv_epi32(bits.raw, turn.raw)};
#else
  return (bits >> turn) |
         (bits << (all(32) - turn));  // on x86 and Arm alike, a shift by 32 gives 0
#endif
}

inline V32 majority(V32 a, V32 b, V32 c) {
#if HWY_TARGET == HWY_AVX3
  return {_mm512_ternarylogic_epi32(a.raw, b.raw, c.raw, 0xE8)};
#else
  return (a & b) | (c & (a ^ b));
#endif
}

// Replaces std::array. On Arm a vector has a constructor that only code compiled for its
// instruction set may call, which excludes std::array's constructor and any that the compiler
// generates.
template <class Vector, std::size_t kSize>
class VectorArray {
 public:
  VectorArray() {}  // NOLINT(modernize-use-equals-default)

  static constexpr std::size_t size() { return kSize; }
  Vector& operator[](std::size_t i) { return vectors_[i]; }
  const Vector& operator[](std::size_t i) const { return vectors_[i]; }
  Vector* begin() { return vectors_; }
  Vector* end() { return vectors_ + kSize; }

 private:
  Vector vectors_[kSize];  // NOLINT(modernize-avoid-c-arrays)
};

// Copies one lane, by the lanes' places in two arrays of vectors.
template <class Lane>
void copy_lane(const void* from, std::size_t source, void* to, std::size_t target) {
  std::memcpy(static_cast<std::byte*>(to) + (target * sizeof(Lane)),
              static_cast<const std::byte*>(from) + (source * sizeof(Lane)), sizeof(Lane));
}

// A vector that plain code can reach lane by lane.
struct alignas(sizeof(V32)) Lanes {
  V32 load() const { return hn::Load(D32(), of.data()); }
  void store(V32 v) { hn::Store(v, D32(), of.data()); }

  std::array<std::uint32_t, kWidth> of;
};

using BatchLanes = std::array<Lanes, kVectors>;

}  // namespace alea::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
