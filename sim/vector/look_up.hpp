// Fetches a vector of entries from a table. A gather is slower on every processor that was tried.

// Highway's guard, which lets the file in once for each instruction set.
#if defined(ALEA_VECTOR_LOOK_UP) == defined(HWY_TARGET_TOGGLE)
#ifdef ALEA_VECTOR_LOOK_UP
#undef ALEA_VECTOR_LOOK_UP
#else
#define ALEA_VECTOR_LOOK_UP
#endif

#include <bit>
#include <cstring>

#include "sim/vector/lanes.hpp"

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_NEON
HWY_BEFORE_NAMESPACE();
namespace alea::sim::HWY_NAMESPACE {

// How the entries get from the table into a vector. Inserting them takes a third fewer
// instructions, but with AVX-512 an Intel core has only one port that can.
enum class LookUp : std::uint8_t { by_insertion, through_memory };

// Loads are the bottleneck, so each fetches two indices.
HWY_INLINE std::array<std::uint32_t, 2> look_up_two(const std::uint32_t* table,
                                                    const std::uint32_t* indices) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t two = 0;
  std::memcpy(&two, indices, sizeof two);
  return {table[static_cast<std::uint32_t>(two)], table[two >> 32U]};
}

#if HWY_TARGET != HWY_NEON
HWY_INLINE __m128i insert_four(const std::uint32_t* table, const std::uint32_t* indices) {
#if HWY_TARGET == HWY_AVX2
  const std::array low = {table[indices[0]], table[indices[1]]};
  const std::array high = {table[indices[2]], table[indices[3]]};
#else
  const std::array low = look_up_two(table, indices);
  const std::array high = look_up_two(table, indices + 2);
#endif
  const __m128i two =
      _mm_insert_epi32(_mm_cvtsi32_si128(static_cast<int>(low[0])), static_cast<int>(low[1]), 1);
  return _mm_insert_epi32(_mm_insert_epi32(two, static_cast<int>(high[0]), 2),
                          static_cast<int>(high[1]), 3);
}

HWY_INLINE __m256i insert_eight(const std::uint32_t* table, const std::uint32_t* indices) {
  return _mm256_set_m128i(insert_four(table, indices + 4), insert_four(table, indices));
}

HWY_INLINE V32 inserted(const std::uint32_t* table, const Lanes& indices) {
  const __m256i low = insert_eight(table, indices.of.data());
#if HWY_TARGET == HWY_AVX2
  return {low};
#else
  return {_mm512_inserti32x8(_mm512_castsi256_si512(low), insert_eight(table, &indices.of[8]), 1)};
#endif
}
#endif

template <LookUp kHow>
HWY_INLINE void look_up(const std::uint32_t* table, const Lanes& indices, Lanes& into) {
#if HWY_TARGET != HWY_NEON
  if constexpr (kHow == LookUp::by_insertion) return into.store(inserted(table, indices));
#endif
  HWY_UNROLL(8)
  for (std::size_t lane = 0; lane < kWidth; lane += 2) {
    const auto [first, second] = look_up_two(table, &indices.of[lane]);
    into.of[lane] = first;
    into.of[lane + 1] = second;
  }
}

}  // namespace alea::sim::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif
#endif
