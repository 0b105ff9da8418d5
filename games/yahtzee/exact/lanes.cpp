// Highway compiles this file once for each instruction set.

#include "games/yahtzee/exact/lanes.hpp"

#include <algorithm>
#include <type_traits>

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
template <class Real>
using Tag = hn::CappedTag<Real, LanesOf<Real>::kCount>;
using Doubles = Tag<double>;
using Vector = hn::Vec<Doubles>;

template <class Real>
constexpr std::size_t kWidth = hn::MaxLanes(Tag<Real>());
constexpr std::size_t kVectors = kLanes / kWidth<double>;

// Lanes in registers.
template <class Real>
struct RegistersOf {
  static constexpr std::size_t kCount = LanesOf<Real>::kCount / kWidth<Real>;

  // User-provided, because an implicit constructor could not call that of an Arm vector.
  RegistersOf() {}  // NOLINT(modernize-use-equals-default)

  hn::Vec<Tag<Real>>& operator[](std::size_t v) { return vectors[v]; }

  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a template drops their alignment
  hn::Vec<Tag<Real>> vectors[kCount];
};
using Registers = RegistersOf<double>;

template <class Real>
HWY_INLINE hn::Vec<Tag<Real>> part(const LanesOf<Real>& lanes, std::size_t v) {
  return hn::Load(Tag<Real>(), &lanes.at[v * kWidth<Real>]);
}

template <class Real = double>
HWY_INLINE RegistersOf<Real> load(const LanesOf<Real>& lanes) {
  RegistersOf<Real> registers;
  for (std::size_t v = 0; v < RegistersOf<Real>::kCount; ++v) registers[v] = part(lanes, v);
  return registers;
}

template <class Real>
HWY_INLINE void store(RegistersOf<Real>& registers, LanesOf<Real>& lanes) {
  for (std::size_t v = 0; v < RegistersOf<Real>::kCount; ++v)
    hn::Store(registers[v], Tag<Real>(), &lanes.at[v * kWidth<Real>]);
}

using Item = Lists::Item;
using Items = std::span<const Item>;

// Lists of one length come in runs, and each run gets a loop that is unrolled for that length.
// Returns the end of the run.
template <class Work, std::size_t kLength = 1>
const Item* do_run(const Item* list, const Item* end, Work work) {
  if constexpr (kLength < Work::kLongest) {
    if (list->label != kLength) return do_run<Work, kLength + 1>(list, end, work);
  }
  for (; list != end && list->label == kLength; list += 1 + kLength)
    work.template on<kLength>(list->place, list + 1);
  return list;
}

template <class Work>
void do_lists(Items items, Work work) {
  const Item* const end = items.data() + items.size();
  for (const Item* list = items.data(); list != end;) list = do_run(list, end, work);
}

template <class Real>
struct Best {
  static constexpr std::size_t kLongest = alea::yahtzee::kMostBoxes;

  template <std::size_t kLength>
  HWY_INLINE void on(std::size_t target, const Item* items) const {
    RegistersOf<Real> best = load(from[items[0].place]);
    for (std::size_t i = 1; i < kLength; ++i) {
      for (std::size_t v = 0; v < RegistersOf<Real>::kCount; ++v)
        best[v] = hn::Max(best[v], part(from[items[i].place], v));
    }
    store(best, to[target]);
  }

  const LanesOf<Real>* from;
  LanesOf<Real>* to;
};

struct Spread {
  static constexpr std::size_t kLongest = alea::yahtzee::kDice + 1;

  template <std::size_t kLength>
  HWY_INLINE void on(std::size_t target, const Item* items) const {
    const Vector share = hn::Set(Doubles(), 1.0 / alea::yahtzee::kFaces);
    Registers sum = load(chances[items[0].place]);
    for (std::size_t i = 1; i + 1 < kLength; ++i) {
      for (std::size_t v = 0; v < kVectors; ++v) sum[v] += part(chances[items[i].place], v);
    }
    for (std::size_t v = 0; v < kVectors; ++v) sum[v] = (sum[v] * share) + part(chances[target], v);
    store(sum, chances[target]);
  }

  Lanes* chances;
};

void best_of_lists(Items items, const Lanes* from, Lanes* to) {
  do_lists(items, Best<double>{from, to});
}
void best_of_float_lists(Items items, const FloatLanes* from, FloatLanes* to) {
  do_lists(items, Best<float>{from, to});
}
void spread_lists(Items items, Lanes* chances) { do_lists(items, Spread{chances}); }

// A float's nearest to 1/6 is high enough to bias a whole game's chance, so floats are divided.
template <class Real>
void take_means(Items items, const LanesOf<Real>* from, LanesOf<Real>* to) {
  using alea::yahtzee::kFaces;
  constexpr bool kDivides = std::is_same_v<Real, float>;
  const auto scale = hn::Set(Tag<Real>(), kDivides ? Real{kFaces} : Real{1} / kFaces);
  for (auto list = items.begin(); list != items.end(); list += 1 + kFaces) {
    RegistersOf<Real> sum = load(from[list[1].place]);
    for (int face = 2; face <= kFaces; ++face) {
      for (std::size_t v = 0; v < RegistersOf<Real>::kCount; ++v)
        sum[v] += part(from[list[face].place], v);
    }
    for (std::size_t v = 0; v < RegistersOf<Real>::kCount; ++v)
      sum[v] = kDivides ? sum[v] / scale : sum[v] * scale;
    store(sum, to[list->place]);
  }
}

void mean_of_lists(Items items, const Lanes* from, Lanes* to) { take_means(items, from, to); }
void mean_of_float_lists(Items items, const FloatLanes* from, FloatLanes* to) {
  take_means(items, from, to);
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

void labels_of(const Lanes* values, std::span<ShortLabels> labels) {
  const hn::RebindToUnsigned<Doubles> bits;
  const hn::Rebind<std::uint16_t, Doubles> low_bits;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    for (std::size_t v = 0; v < kVectors; ++v) {
      hn::StoreU(hn::TruncateTo(low_bits, hn::BitCast(bits, part(values[i], v))), low_bits,
                 &labels[i][v * kWidth<double>]);
    }
  }
}

void add_to_labelled(std::span<const ShortLabels> labels, const Lanes* from, Lanes* to) {
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const ShortLabels own = labels[i];
    const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(own);
    // Neighbouring lanes mostly agree, and then they are added as vectors.
    if (((low ^ high) | (low ^ std::rotl(low, 16))) == 0) {
      Registers sum = load(to[own[0] % kPlacesInALabel]);
      for (std::size_t v = 0; v < kVectors; ++v) sum[v] += part(from[i], v);
      store(sum, to[own[0] % kPlacesInALabel]);
      continue;
    }
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      to[own[lane] % kPlacesInALabel].at[lane] += from[i].at[lane];
  }
}

template <class Real>
void add_with_weights(std::span<const double> weights, const LanesOf<Real>* values,
                      LanesOf<Real>& total) {
  RegistersOf<Real> sum = load<Real>({});
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const auto weight = hn::Set(Tag<Real>(), static_cast<Real>(weights[i]));
    for (std::size_t v = 0; v < RegistersOf<Real>::kCount; ++v)
      sum[v] += weight * part(values[i], v);
  }
  for (std::size_t v = 0; v < RegistersOf<Real>::kCount; ++v) sum[v] += part(total, v);
  store(sum, total);
}

void sum_with_weights(std::span<const double> weights, const Lanes* values, Lanes& total) {
  add_with_weights(weights, values, total);
}
// In blocks, since one long sum of floats would lose a digit.
void float_sum_with_weights(std::span<const double> weights, const FloatLanes* values,
                            FloatLanes& total) {
  constexpr std::size_t kBlock = 14;
  for (std::size_t first = 0; first < weights.size(); first += kBlock)
    add_with_weights(weights.subspan(first, std::min(kBlock, weights.size() - first)),
                     values + first, total);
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
      std::uint64_t* labels = &to->at[v * kWidth<double>];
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
HWY_EXPORT(best_of_float_lists);
HWY_EXPORT(mean_of_float_lists);
HWY_EXPORT(spread_lists);
HWY_EXPORT(label_places);
HWY_EXPORT(sum_with_weights);
HWY_EXPORT(float_sum_with_weights);
HWY_EXPORT(labels_of);
HWY_EXPORT(add_to_labelled);
HWY_EXPORT(label_lists);

void take_best(const Lists& lists, const Lanes* from, Lanes* to) {
  HWY_DYNAMIC_DISPATCH(best_of_lists)(lists.items(), from, to);
}

void take_mean(const Lists& lists, const Lanes* from, Lanes* to) {
  HWY_DYNAMIC_DISPATCH(mean_of_lists)(lists.items(), from, to);
}

void take_best(const Lists& lists, const FloatLanes* from, FloatLanes* to) {
  HWY_DYNAMIC_DISPATCH(best_of_float_lists)(lists.items(), from, to);
}

void take_mean(const Lists& lists, const FloatLanes* from, FloatLanes* to) {
  HWY_DYNAMIC_DISPATCH(mean_of_float_lists)(lists.items(), from, to);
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

FloatLanes weighted_sum(std::span<const double> weights, const FloatLanes* values) {
  FloatLanes total{};
  HWY_DYNAMIC_DISPATCH(float_sum_with_weights)(weights, values, total);
  return total;
}

void read_labels(const Lanes* values, std::span<ShortLabels> labels) {
  HWY_DYNAMIC_DISPATCH(labels_of)(values, labels);
}

void add_by_label(std::span<const ShortLabels> labels, const Lanes* from, Lanes* to) {
  HWY_DYNAMIC_DISPATCH(add_to_labelled)(labels, from, to);
}

void label_best(const Lists& lists, const Lanes* options, const Lanes* best, int shift,
                Labels* to) {
  HWY_DYNAMIC_DISPATCH(label_lists)(lists.items(), options, best, shift, to);
}

}  // namespace alea::exact::yahtzee
#endif
