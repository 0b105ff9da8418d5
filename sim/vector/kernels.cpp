// The entry points of the vector kernels. Highway compiles this file once for each instruction set.

#include "core/vector_targets.hpp"
#include "sim/rules.hpp"
#include "sim/walk.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/vector/kernels.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

#include "sim/vector/walk.hpp"

#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_NEON
HWY_BEFORE_NAMESPACE();
namespace alea::sim::HWY_NAMESPACE {
namespace {

template <LookUp kHow, bool kWide, bool kCounts>
HWY_NOINLINE void walk_refilling(const Table& table, std::uint64_t seed, Range games,
                                 std::span<BatchOutcome> played) {
  WalkState<kCounts> batch;
  batch.sources.start(table, seed, games.begin);
  GameQueue queue(table, seed, games, played);
  BatchOutcome lanes(table);
  Walk<kHow, kWide, kCounts>(table, {games.begin, games.begin + kLanes}, batch, lanes).run(queue);
}

template <LookUp kHow, bool kWide, bool kCounts>
HWY_NOINLINE void walk_batch(const Table& table, std::uint64_t seed, Range games,
                             BatchOutcome& played) {
  WalkState<kCounts> batch;
  batch.sources.start(table, seed, games.begin);
  Walk<kHow, kWide, kCounts>(table, games, batch, played).run();
}

template <LookUp kHow, bool kWide, bool kCounts>
void walk_as(const Table& table, std::uint64_t seed, Range games, std::span<BatchOutcome> played) {
  games.size() > kLanes ? walk_refilling<kHow, kWide, kCounts>(table, seed, games, played)
                        : walk_batch<kHow, kWide, kCounts>(table, seed, games, played[0]);
}

template <LookUp kHow>
void walk_by(const Table& table, std::uint64_t seed, Range games, std::span<BatchOutcome> played) {
  if (table.wide()) {
    (table.counts() ? walk_as<kHow, true, true> : walk_as<kHow, true, false>)(table, seed, games,
                                                                              played);
  } else {
    (table.counts() ? walk_as<kHow, false, true> : walk_as<kHow, false, false>)(table, seed, games,
                                                                                played);
  }
}

void walk(const Table& table, std::uint64_t seed, Range games, std::span<BatchOutcome> played) {
#if HWY_TARGET == HWY_AVX3
  if (__builtin_cpu_is("amd")) return walk_by<LookUp::by_insertion>(table, seed, games, played);
#endif
  constexpr LookUp kHow = HWY_TARGET == HWY_AVX2 ? LookUp::by_insertion : LookUp::through_memory;
  walk_by<kHow>(table, seed, games, played);
}

void draw_words(const Streams& streams, std::uint64_t first_game, const Draw& draw,
                std::span<std::uint32_t> words) {
  Generators generators;
  generators.start(streams, first_game, draw);
  for (std::size_t step = 0; step < words.size() / kLanes; ++step) {
    if (step > 0 && step % draw.steps == 0) generators.draw_again();
    for (std::size_t vector = 0; vector < kVectors; ++vector) {
      hn::StoreU(generators.words[vector], D32(), &words[(step * kLanes) + (vector * kWidth)]);
      generators.words[vector] *= all(draw.step_width);
    }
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

WalkFunction walker_for(Kernel kernel) {
  if (kernel == Kernel::scalar) return walk_scalar;
  return if_supported<WalkFunction>(kernel, HWY_CHOOSE_AVX2(walk), HWY_CHOOSE_AVX3(walk),
                                    HWY_CHOOSE_NEON(walk));
}

WordSource word_source_for(Kernel kernel) {
  if (kernel == Kernel::direct || kernel == Kernel::scalar) return draw_words_scalar;
  return if_supported<WordSource>(kernel, HWY_CHOOSE_AVX2(draw_words), HWY_CHOOSE_AVX3(draw_words),
                                  HWY_CHOOSE_NEON(draw_words));
}

}  // namespace alea::sim
#endif
