// Highway compiles this file once for each instruction set.

#include "core/column_sums.hpp"

#include <array>

#include "core/vector_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/column_sums.cpp"
#include <hwy/foreach_target.h>  // must come before highway.h
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace alea::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using U64Lanes = hn::CappedTag<std::uint64_t, 8>;
using Vector = hn::Vec<U64Lanes>;

Vector load(const std::int64_t& first) {
  return hn::BitCast(U64Lanes(), hn::LoadU(hn::RebindToSigned<U64Lanes>(), &first));
}

Vector product_of_low_halves(Vector a, Vector b) {
#if HWY_TARGET == HWY_SCALAR
  return hn::Set(U64Lanes(), hn::GetLane(a) * hn::GetLane(b));
#else
  const hn::Repartition<std::uint32_t, U64Lanes> halves;
  return hn::MulEven(hn::BitCast(halves, a), hn::BitCast(halves, b));
#endif
}

// SumOfLanes adds them as signed numbers on AVX-512, and the sums of a wide column may wrap.
std::uint64_t total(Vector v) {
  std::array<std::uint64_t, hn::MaxLanes(U64Lanes())> lanes{};
  hn::StoreU(v, U64Lanes(), lanes.data());
  std::uint64_t sum = 0;
  for (const std::uint64_t lane : lanes) sum += lane;
  return sum;
}

void sum_lanes(std::span<const std::int64_t> values, std::span<const std::int64_t> partners,
               ColumnSums& sums) {
  constexpr std::size_t kWidth = hn::MaxLanes(U64Lanes());
  const Vector zero = hn::Zero(U64Lanes());
  Vector sum = zero;
  Vector squares = zero;
  Vector products = zero;
  Vector zeros = zero;
  Vector bits = zero;
  for (std::size_t i = 0; i < values.size(); i += kWidth) {
    const Vector value = load(values[i]);
    sum += value;
    squares += product_of_low_halves(value, value);
    zeros -= hn::VecFromMask(U64Lanes(), value == zero);
    bits |= value;
  }
  for (std::size_t i = 0; i < partners.size(); i += kWidth) {
    products += product_of_low_halves(load(values[i]), load(partners[i]));
    bits |= load(partners[i]);
  }
  sums = {total(sum), total(squares), total(products), total(zeros)};
  std::array<std::uint64_t, kWidth> lanes{};
  hn::StoreU(bits, U64Lanes(), lanes.data());
  for (const std::uint64_t lane : lanes) sums.bits |= lane;
}

}  // namespace
}  // namespace alea::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace alea {

HWY_EXPORT(sum_lanes);

ColumnSums sum_column(std::span<const std::int64_t> values,
                      std::span<const std::int64_t> partners) {
  ColumnSums sums;
  HWY_DYNAMIC_DISPATCH(sum_lanes)(values, partners, sums);
  return sums;
}

}  // namespace alea
#endif
