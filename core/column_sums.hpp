// The sums that a tally takes of one variable in one batch, in vectors.
#pragma once

#include <cstdint>
#include <span>

namespace alea {

struct ColumnSums {
  std::uint64_t values = 0;
  std::uint64_t squares = 0;
  std::uint64_t products = 0;
  std::uint64_t zeros = 0;
  std::uint64_t bits = 0;  // all that are set in any value or partner
};

// The squares and products are right only if every value and partner fits 32 bits, and the sums
// then fit 64. The length must be a multiple of 8; `partners` may be empty.
ColumnSums sum_column(std::span<const std::int64_t> values, std::span<const std::int64_t> partners);

}  // namespace alea
