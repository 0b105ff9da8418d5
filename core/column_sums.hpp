// SIMD sums over one variable's values in one batch.
#pragma once

#include <cstdint>
#include <span>

namespace alea {

struct ColumnSums {
  std::uint64_t values = 0;
  std::uint64_t squares = 0;
  std::uint64_t products = 0;
  std::uint64_t zeros = 0;
  std::uint64_t bits = 0;  // bitwise OR of every value and partner
};

// The squares and products are right only if every value and partner fits 32 bits, and the sums
// then fit 64. The length must be a multiple of 8; `partners` may be empty.
ColumnSums sum_column(std::span<const std::int64_t> values, std::span<const std::int64_t> partners);

}  // namespace alea
