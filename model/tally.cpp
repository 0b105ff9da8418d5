#include "alea/model/tally.hpp"

#include <algorithm>

namespace alea {
namespace {

using Column = std::span<const std::int64_t>;

// A column in 32 bits, whose sums the compiler can turn into vector code.
struct Narrow {
  Narrow() = default;
  explicit Narrow(Column column) {
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < column.size(); ++i) {
      bits |= static_cast<std::uint64_t>(column[i]);
      values[i] = static_cast<std::uint32_t>(column[i]);
    }
    fits = bits < (1U << 28U);  // then a batch of products sums within 64 bits
  }

  std::array<std::uint32_t, Batch::kCapacity> values{};
  bool fits = true;
};

void add_narrow(const Narrow& column, const Narrow& per, Sums& sums) {
  std::uint64_t total = 0;
  std::uint64_t squares = 0;
  std::uint64_t products = 0;
  for (std::size_t i = 0; i < Batch::kCapacity; ++i) {
    total += column.values[i];
    squares += std::uint64_t{column.values[i]} * column.values[i];
    products += std::uint64_t{column.values[i]} * per.values[i];
  }
  sums.values += total;
  sums.squares += squares;
  sums.products += products;
}

void add_any(Column values, Column per, Sums& sums) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Int128 value = values[i];
    sums.values += value;
    sums.squares += value * value;
    sums.products += value * per[i];
  }
}

}  // namespace

std::string to_decimal(Int128 number) {
  if (number < 0) return "-" + to_decimal(-number);
  std::string digits;
  for (; number > 0 || digits.empty(); number /= 10) {
    digits.push_back(static_cast<char>('0' + static_cast<int>(number % 10)));
  }
  std::ranges::reverse(digits);
  return digits;
}

void Batch::reset(std::size_t games) {
  games_ = games;
  std::ranges::fill(values_, 0);
}

Tally::Tally(std::span<const Variable> variables) : sums(variables.size()) {
  for (std::size_t v = 0; v < variables.size(); ++v) {
    if (variables[v].bins > 0) sums[v].histogram.resize(variables[v].bins + 1);
  }
}

void Tally::add(std::span<const Variable> variables, const Batch& batch) {
  static constexpr std::array<std::int64_t, Batch::kCapacity> kZeros{};
  games += batch.games();
  std::optional<int> per_variable;  // many variables share one denominator
  Column per = kZeros;
  Narrow narrow_per;
  for (std::size_t v = 0; v < variables.size(); ++v) {
    const Variable& variable = variables[v];
    if (variable.per != per_variable) {
      per_variable = variable.per;
      per = variable.per ? batch.column(*variable.per) : Column(kZeros);
      narrow_per = Narrow(per);
    }
    const Column values = batch.column(v);
    if (const Narrow narrow(values); narrow.fits && narrow_per.fits) {
      add_narrow(narrow, narrow_per, sums[v]);
    } else {
      add_any(values, per, sums[v]);
    }
    if (variable.bins == 0) continue;
    for (const std::int64_t value : values) ++sums[v].histogram[variable.bin(value)];
  }
}

void Tally::add(std::span<const Variable> variables, const Record& game, std::uint64_t times) {
  games += times;
  for (std::size_t v = 0; v < variables.size(); ++v) {
    const Variable& variable = variables[v];
    const std::int64_t value = amount_of(game, static_cast<int>(v));
    const Int128 total = Int128{value} * times;
    sums[v].values += total;
    sums[v].squares += total * value;
    if (variable.per) sums[v].products += total * amount_of(game, *variable.per);
    if (variable.bins > 0) sums[v].histogram[variable.bin(value)] += times;
  }
}

Tally& Tally::operator+=(const Tally& other) {
  games += other.games;
  for (std::size_t v = 0; v < sums.size(); ++v) {
    sums[v].values += other.sums[v].values;
    sums[v].squares += other.sums[v].squares;
    sums[v].products += other.sums[v].products;
    for (std::size_t bin = 0; bin < sums[v].histogram.size(); ++bin) {
      sums[v].histogram[bin] += other.sums[v].histogram[bin];
    }
  }
  for (std::size_t earlier = 0; earlier < kClasses; ++earlier) {
    for (std::size_t later = 0; later < kClasses; ++later) {
      neighbours[earlier][later] += other.neighbours[earlier][later];
    }
  }
  return *this;
}

std::uint64_t Tally::hits(const Metric& chance) const {
  const std::vector<std::uint64_t>& histogram = sums[chance.variable].histogram;
  std::uint64_t count = 0;
  for (std::size_t bin = 0; bin < histogram.size(); ++bin) {
    if (chance.counts(bin)) count += histogram[bin];
  }
  return count;
}

}  // namespace alea
