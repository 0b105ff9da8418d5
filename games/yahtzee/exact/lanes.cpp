// Highway compiles this file once for each instruction set.

#include "games/yahtzee/exact/lanes.hpp"

#include "core/vector_targets.hpp"
#include "exact/limits.hpp"
#include "games/yahtzee/variants.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/yahtzee/exact/lanes.cpp"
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
struct Registers {
  // User-provided, because an implicit constructor could not call that of an Arm vector.
  Registers() {}  // NOLINT(modernize-use-equals-default)

  Vector& operator[](std::size_t v) { return vectors[v]; }

  Vector vectors[kVectors];  // NOLINT(modernize-avoid-c-arrays): a template drops their alignment
};

HWY_INLINE Vector part(const Lanes& lanes, std::size_t v) {
  return hn::Load(Doubles(), &lanes.at[v * kWidth]);
}

HWY_INLINE Registers load(const Lanes& lanes) {
  Registers registers;
  for (std::size_t v = 0; v < kVectors; ++v) registers[v] = part(lanes, v);
  return registers;
}

HWY_INLINE void store(Registers& registers, Lanes& lanes) {
  for (std::size_t v = 0; v < kVectors; ++v)
    hn::Store(registers[v], Doubles(), &lanes.at[v * kWidth]);
}

using Items = std::span<const Lists::Item>;

void best_of_lists(Items items, const Lanes* from, Lanes* to) {
  for (auto item = items.begin(); item != items.end();) {
    const auto [target, length] = *item++;
    const auto end = item + length;
    Registers best = load(from[item->place]);
    while (++item != end) {
      const Lanes& other = from[item->place];
      for (std::size_t v = 0; v < kVectors; ++v) best[v] = hn::Max(best[v], part(other, v));
    }
    store(best, to[target]);
  }
}

void mean_of_lists(Items items, const Lanes* from, Lanes* to) {
  using alea::yahtzee::kFaces;
  const Vector share = hn::Set(Doubles(), 1.0 / kFaces);
  for (auto list = items.begin(); list != items.end(); list += 1 + kFaces) {
    Registers sum = load(from[list[1].place]);
    for (int face = 2; face <= kFaces; ++face) {
      for (std::size_t v = 0; v < kVectors; ++v) sum[v] += part(from[list[face].place], v);
    }
    for (std::size_t v = 0; v < kVectors; ++v) sum[v] *= share;
    store(sum, to[list->place]);
  }
}

void spread_lists(Items items, Lanes* chances) {
  const Vector share = hn::Set(Doubles(), 1.0 / alea::yahtzee::kFaces);
  for (auto item = items.begin(); item != items.end(); ++item) {
    const auto [target, length] = *item++;
    const auto last = item + length - 1;
    Registers sum = load(chances[item->place]);
    while (++item != last) {
      for (std::size_t v = 0; v < kVectors; ++v) sum[v] += part(chances[item->place], v);
    }
    for (std::size_t v = 0; v < kVectors; ++v) sum[v] = (sum[v] * share) + part(chances[target], v);
    store(sum, chances[target]);
  }
}

void label_places(std::span<Lanes> values) {
  const hn::RebindToUnsigned<Doubles> bits;
  const Vector kept = hn::BitCast(Doubles(), hn::Set(bits, ~kLabelBits));
  for (std::size_t place = 0; place < values.size(); ++place) {
    const Vector label = hn::BitCast(Doubles(), hn::Set(bits, place));
    Registers own = load(values[place]);
    for (std::size_t v = 0; v < kVectors; ++v) own[v] = hn::Or(hn::And(own[v], kept), label);
    store(own, values[place]);
  }
}

void sum_with_weights(std::span<const double> weights, const Lanes* values, Lanes& total) {
  Registers sum = load({});
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const Vector weight = hn::Set(Doubles(), weights[i]);
    for (std::size_t v = 0; v < kVectors; ++v) sum[v] += weight * part(values[i], v);
  }
  store(sum, total);
}

void label_lists(Items items, const Lanes* options, const Lanes* best, int shift, Labels* to) {
  const hn::RebindToUnsigned<Doubles> bits;
  const Vector nearly = hn::Set(Doubles(), 1 - kTie);
  for (auto item = items.begin(); item != items.end(); ++to) {
    const auto [target, length] = *item++;
    Registers enough = load(best[target]);
    for (std::size_t v = 0; v < kVectors; ++v) enough[v] *= nearly;
    Registers chosen = load({});
    for (const auto end = item + length; item != end; ++item) {
      const Vector own = hn::BitCast(Doubles(), hn::Set(bits, item->label));
      const Lanes& value = options[item->place];
      for (std::size_t v = 0; v < kVectors; ++v) {
        chosen[v] = hn::IfThenElse(part(value, v) >= enough[v], own, chosen[v]);
      }
    }
    for (std::size_t v = 0; v < kVectors; ++v) {
      const auto label = hn::BitCast(bits, chosen[v]);
      std::uint64_t* labels = &to->at[v * kWidth];
      hn::Store(hn::Load(bits, labels) | hn::ShiftLeftSame(label, shift), bits, labels);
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
HWY_EXPORT(spread_lists);
HWY_EXPORT(label_places);
HWY_EXPORT(sum_with_weights);
HWY_EXPORT(label_lists);

void take_best(const Lists& lists, const Lanes* from, Lanes* to) {
  HWY_DYNAMIC_DISPATCH(best_of_lists)(lists.items(), from, to);
}

void take_mean(const Lists& lists, const Lanes* from, Lanes* to) {
  HWY_DYNAMIC_DISPATCH(mean_of_lists)(lists.items(), from, to);
}

void spread(const Lists& lists, Lanes* chances) {
  HWY_DYNAMIC_DISPATCH(spread_lists)(lists.items(), chances);
}

void label_by_place(std::span<Lanes> values) { HWY_DYNAMIC_DISPATCH(label_places)(values); }

Lanes weighted_sum(std::span<const double> weights, const Lanes* values) {
  Lanes total{};
  HWY_DYNAMIC_DISPATCH(sum_with_weights)(weights, values, total);
  return total;
}

void label_best(const Lists& lists, const Lanes* options, const Lanes* best, int shift,
                Labels* to) {
  HWY_DYNAMIC_DISPATCH(label_lists)(lists.items(), options, best, shift, to);
}

}  // namespace alea::exact::yahtzee
#endif
