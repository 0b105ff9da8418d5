// Highway compiles this file once for each instruction set.

#include "alea/exact/games/yahtzee/lanes.hpp"

#include "alea/exact/limits.hpp"
#include "alea/model/games/yahtzee/variants.hpp"

// Vectors with no fixed size cannot be put in an array, and the older x86 sets add little.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "alea/exact/games/yahtzee/lanes.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace alea::exact::yahtzee::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Doubles = hn::CappedTag<double, kLanes>;
using Vector = hn::Vec<Doubles>;

constexpr std::size_t kWidth = hn::MaxLanes(Doubles());
constexpr std::size_t kVectors = kLanes / kWidth;

// Lanes in registers.
struct Held {
  Vector& operator[](std::size_t v) { return vectors[v]; }

  Vector vectors[kVectors];  // NOLINT(modernize-avoid-c-arrays): a template drops their alignment
};

HWY_INLINE Vector part(const Lanes& lanes, std::size_t v) {
  return hn::Load(Doubles(), &lanes.at[v * kWidth]);
}

HWY_INLINE Held load(const Lanes& lanes) {
  Held held;
  for (std::size_t v = 0; v < kVectors; ++v) held[v] = part(lanes, v);
  return held;
}

HWY_INLINE void store(Held& held, Lanes& lanes) {
  for (std::size_t v = 0; v < kVectors; ++v) hn::Store(held[v], Doubles(), &lanes.at[v * kWidth]);
}

void best_of_lists(std::span<const std::uint16_t> words, const Lanes* from, Lanes* to) {
  for (auto word = words.begin(); word != words.end();) {
    Lanes& target = to[word[0]];
    const auto end = word + 2 + word[1];
    Held best = load(from[word[2]]);
    for (word += 3; word != end; ++word) {
      for (std::size_t v = 0; v < kVectors; ++v) best[v] = hn::Max(best[v], part(from[*word], v));
    }
    store(best, target);
  }
}

void mean_of_lists(std::span<const std::uint16_t> words, const Lanes* from, Lanes* to) {
  using alea::yahtzee::kFaces;
  const Vector share = hn::Set(Doubles(), 1.0 / kFaces);
  for (auto word = words.begin(); word != words.end(); word += 2 + kFaces) {
    Held sum = load(from[word[2]]);
    for (int face = 1; face < kFaces; ++face) {
      for (std::size_t v = 0; v < kVectors; ++v) sum[v] += part(from[word[2 + face]], v);
    }
    for (std::size_t v = 0; v < kVectors; ++v) sum[v] *= share;
    store(sum, to[word[0]]);
  }
}

void sum_with_weights(std::span<const double> weights, const Lanes* values, Lanes& total) {
  Held sum = load({});
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const Vector weight = hn::Set(Doubles(), weights[i]);
    for (std::size_t v = 0; v < kVectors; ++v) sum[v] += weight * part(values[i], v);
  }
  store(sum, total);
}

void label_lists(std::span<const std::uint16_t> words, const Lanes* options, const double* labels,
                 const Lanes* best, Labels* to) {
  const hn::Rebind<std::int32_t, Doubles> narrow;
  const Vector nearly = hn::Set(Doubles(), 1 - kTie);
  for (auto word = words.begin(); word != words.end(); ++to) {
    Held enough = load(best[word[0]]);
    for (std::size_t v = 0; v < kVectors; ++v) enough[v] *= nearly;
    Held chosen = load({});
    const auto end = word + 2 + word[1];
    for (word += 2; word != end; ++word) {
      const Vector label = hn::Set(Doubles(), labels[*word]);
      for (std::size_t v = 0; v < kVectors; ++v) {
        chosen[v] = hn::IfThenElse(part(options[*word], v) >= enough[v], label, chosen[v]);
      }
    }
    for (std::size_t v = 0; v < kVectors; ++v) {
      hn::StoreU(hn::DemoteTo(narrow, chosen[v]), narrow, &(*to)[v * kWidth]);
    }
  }
}

}  // namespace
}  // namespace alea::exact::yahtzee::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace alea::exact::yahtzee {

HWY_EXPORT(best_of_lists);
HWY_EXPORT(mean_of_lists);
HWY_EXPORT(sum_with_weights);
HWY_EXPORT(label_lists);

void take_best(const Lists& lists, const Lanes* from, Lanes* to) {
  HWY_DYNAMIC_DISPATCH(best_of_lists)(lists.words(), from, to);
}

void take_mean(const Lists& lists, const Lanes* from, Lanes* to) {
  HWY_DYNAMIC_DISPATCH(mean_of_lists)(lists.words(), from, to);
}

Lanes weighted_sum(std::span<const double> weights, const Lanes* values) {
  Lanes total{};
  HWY_DYNAMIC_DISPATCH(sum_with_weights)(weights, values, total);
  return total;
}

void label_best(const Lists& lists, const Lanes* options, const double* labels, const Lanes* best,
                Labels* to) {
  HWY_DYNAMIC_DISPATCH(label_lists)(lists.words(), options, labels, best, to);
}

}  // namespace alea::exact::yahtzee
#endif
