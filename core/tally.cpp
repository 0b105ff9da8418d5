#include "core/tally.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/column_sums.hpp"
#include "core/words.hpp"

namespace alea {
namespace {

using Column = std::span<const std::int64_t>;

// Below this, a batch of products sums within 64 bits.
constexpr std::uint64_t kNarrow = 1U << 28U;

void refuse_outside(const Variable& variable, std::int64_t value) {
  if (!variable.unbounded || (value >= variable.least && value <= variable.most)) return;
  throw InputError(fmt::format(
      "in one game, {} came to more than {} of its smallest units; count it in larger units, or "
      "with fewer `decimals`",
      in_quotes(variable.name), with_commas(variable.most)));
}

void add_wide(const Variable& variable, Column values, Column partners, Sums& sums) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    refuse_outside(variable, values[i]);
    const Int128 value = values[i];
    sums.values += value;
    sums.squares += value * value;
    if (!partners.empty()) sums.products += value * partners[i];
  }
}

Extremes extremes_of(Column values) {
  Extremes extremes;
  for (const std::int64_t value : values) extremes.include({value, value});
  return extremes;
}

void add_to_histogram(const Variable& variable, Column values, const ColumnSums& summed,
                      std::vector<std::uint64_t>& histogram) {
  // Incrementing bins is slowest when most games fall in the same one, so that case uses the sums.
  if (variable.bins == 1 || summed.bits <= 1) {
    const std::uint64_t others = Batch::kCapacity - summed.zeros;
    histogram[0] += values.size() - others;
    histogram[1] += others;
    return;
  }
  for (const std::int64_t value : values) ++histogram[variable.bin(value)];
}

}  // namespace

std::string to_decimal(Int128 number) { return fmt::format("{}", number); }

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
  games += batch.games();
  for (std::size_t v = 0; v < variables.size(); ++v) {
    const Variable& variable = variables[v];
    const Column partners = variable.per ? batch.padded_column(*variable.per) : Column();
    const ColumnSums summed = sum_column(batch.padded_column(v), partners);
    if (summed.bits < kNarrow) {
      sums[v].values += summed.values;
      sums[v].squares += summed.squares;
      sums[v].products += summed.products;
    } else {
      add_wide(variable, batch.column(v), partners, sums[v]);
    }
    if (variable.unbounded) sums[v].extremes.include(extremes_of(batch.column(v)));
    if (variable.bins > 0) add_to_histogram(variable, batch.column(v), summed, sums[v].histogram);
  }
}

void Tally::add(std::span<const Variable> variables, const Record& game, std::uint64_t times) {
  games += times;
  for (std::size_t v = 0; v < variables.size(); ++v) {
    const Variable& variable = variables[v];
    const std::int64_t value = amount_of(game, static_cast<int>(v));
    if (times > 0) refuse_outside(variable, value);
    if (times > 0 && variable.unbounded) sums[v].extremes.include({value, value});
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
    sums[v].extremes.include(other.sums[v].extremes);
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
  const std::int64_t last = std::min(chance.to, std::ssize(histogram) - 1);
  std::uint64_t count = 0;
  for (auto bin = std::max<std::int64_t>(0, chance.from); bin <= last; ++bin)
    count += histogram[bin];
  return count;
}

}  // namespace alea
