// Highway compiles this file once for each instruction set.

#include "games/custom/learned/rows.hpp"

#include "core/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/custom/learned/rows.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace alea::learning::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
constexpr std::size_t kWidth = hn::MaxLanes(Floats());
constexpr std::size_t kVectors = kHiddenUnits / kWidth;

// In pairs, halving the length each time.
template <std::size_t kLength>
HWY_INLINE float folded(float* items) {
  if constexpr (kLength == 1) {
    return items[0];
  } else {
    const hn::CappedTag<float, std::min(kLength / 2, kWidth)> lanes;
    for (std::size_t at = 0; at < kLength / 2; at += hn::MaxLanes(lanes))
      hn::Store(hn::Load(lanes, items + at) + hn::Load(lanes, items + at + (kLength / 2)), lanes,
                items + at);
    return folded<kLength / 2>(items);
  }
}

HWY_INLINE float dot(const Row& a, const Row& b) {
  Row products;
  for (std::size_t at = 0; at < kHiddenUnits; at += kWidth)
    hn::Store(hn::Load(Floats(), &a[at]) * hn::Load(Floats(), &b[at]), Floats(), &products[at]);
  return folded<kHiddenUnits>(products.data());
}

HWY_INLINE Row sum_of(const Row* rows, std::span<const Term> terms) {
  hn::Vec<Floats> sums[kVectors];  // NOLINT(modernize-avoid-c-arrays): std::array drops attributes
  for (auto& sum : sums) sum = hn::Zero(Floats());
  for (const Term& term : terms) {
    const auto amount = hn::Set(Floats(), term.amount);
    for (std::size_t i = 0; i < kVectors; ++i)
      sums[i] += amount * hn::Load(Floats(), &rows[term.row][i * kWidth]);
  }
  Row row;
  for (std::size_t i = 0; i < kVectors; ++i) hn::Store(sums[i], Floats(), &row[i * kWidth]);
  return row;
}

HWY_INLINE Row activations(const Row* rows, std::span<const Term> inputs) {
  Row hidden = sum_of(rows, inputs);
  for (std::size_t at = 0; at < kHiddenUnits; at += kWidth) {
    const auto sum = hn::Load(Floats(), &hidden[at]);
    hn::Store(hn::IfThenElse(hn::FirstN(Floats(), at == 0 ? 1 : 0), hn::Set(Floats(), 1),
                             hn::Max(sum, sum * hn::Set(Floats(), kLeak))),
              Floats(), &hidden[at]);
  }
  return hidden;
}

void weighted_sum_lanes(const Row* rows, std::span<const Term> terms, Row& sum) {
  sum = sum_of(rows, terms);
}

float forward_lanes(const Row* rows, std::span<const Term> inputs, const Row& output_weights) {
  return dot(activations(rows, inputs), output_weights);
}

void gradient_lanes(const Row* rows, std::span<const Term> inputs, const Row& weights,
                    Gradient& found) {
  found.hidden = activations(rows, inputs);
  for (std::size_t at = 0; at < kHiddenUnits; at += kWidth) {
    const auto weight = hn::Load(Floats(), &weights[at]);
    const auto is_active = hn::Load(Floats(), &found.hidden[at]) > hn::Zero(Floats());
    hn::Store(
        hn::IfThenZeroElse(hn::FirstN(Floats(), at == 0 ? 1 : 0),
                           hn::IfThenElse(is_active, weight, weight * hn::Set(Floats(), kLeak))),
        Floats(), &found.inner[at]);
  }
  found.output = dot(found.hidden, weights);
}

void add_to_rows_lanes(Row* rows, std::span<const Term> terms, const Row& direction, float step) {
  const Row own = direction;  // which no row can then overlap
  for (const Term& term : terms) {
    const auto amount = hn::Set(Floats(), term.amount * step);
    float* const row = rows[term.row].data();
    for (std::size_t at = 0; at < kHiddenUnits; at += kWidth)
      hn::Store(hn::Load(Floats(), row + at) + (amount * hn::Load(Floats(), &own[at])), Floats(),
                row + at);
  }
}

// Adding a tiny number keeps the moments of an unused row from becoming denormal, which is slow.
void adam_update_lanes(std::span<Row> weights, Row* gradients, AdamMoments* moments,
                       AdamStep step) {
  const auto all = [](float value) { return hn::Set(Floats(), value); };
  const auto tiny = all(1e-20F);
  for (std::size_t row = 0; row < weights.size(); ++row) {
    for (std::size_t at = 0; at < kHiddenUnits; at += kWidth) {
      const auto load = [&](const Row& from) { return hn::Load(Floats(), &from[at]); };
      const auto slope = load(gradients[row]);
      const auto first = (load(moments[row].first) * all(step.first_decay)) +
                         (slope * all(1 - step.first_decay)) + tiny;
      const auto second = (load(moments[row].second) * all(step.second_decay)) +
                          (slope * slope * all(1 - step.second_decay)) + tiny;
      const auto move = all(step.rate) * first / (hn::Sqrt(second) + all(step.epsilon));
      hn::Store((load(weights[row]) * all(step.kept)) + move, Floats(), &weights[row][at]);
      hn::Store(first, Floats(), &moments[row].first[at]);
      hn::Store(second, Floats(), &moments[row].second[at]);
      hn::Store(hn::Zero(Floats()), Floats(), &gradients[row][at]);
    }
  }
}

}  // namespace
}  // namespace alea::learning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace alea::learning {

HWY_EXPORT(weighted_sum_lanes);
HWY_EXPORT(forward_lanes);
HWY_EXPORT(gradient_lanes);
HWY_EXPORT(add_to_rows_lanes);
HWY_EXPORT(adam_update_lanes);

Row weighted_sum(const Row* rows, std::span<const Term> terms) {
  Row sum;
  HWY_DYNAMIC_DISPATCH(weighted_sum_lanes)(rows, terms, sum);
  return sum;
}

float forward(const Row* rows, std::span<const Term> inputs, const Row& output_weights) {
  return HWY_DYNAMIC_DISPATCH(forward_lanes)(rows, inputs, output_weights);
}

Gradient gradient(const Row* rows, std::span<const Term> inputs, const Row& output_weights) {
  Gradient found;
  HWY_DYNAMIC_DISPATCH(gradient_lanes)(rows, inputs, output_weights, found);
  return found;
}

void add_to_rows(Row* rows, std::span<const Term> terms, const Row& direction, float step) {
  HWY_DYNAMIC_DISPATCH(add_to_rows_lanes)(rows, terms, direction, step);
}

void adam_update(std::span<Row> weights, Row* gradients, AdamMoments* moments, AdamStep step) {
  HWY_DYNAMIC_DISPATCH(adam_update_lanes)(weights, gradients, moments, step);
}

}  // namespace alea::learning
#endif
