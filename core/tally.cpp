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

[[noreturn]] void refuse_overflow() {
  throw InputError(
      "a metric's values are too large to add up over so many games; count it in larger units, or "
      "with fewer `decimals`");
}

void refuse_overflow(const Sums& sums) {
  if (sums.squares >= Int128{1} << 126U) refuse_overflow();
}

bool is_left_out(const Variable& variable, const Record& game) {
  return variable.given && amount_of(game, *variable.given) == 0;
}

void add_wide(const Variable& variable, Column values, Column partners, Sums& sums) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    refuse_outside(variable, values[i]);
    const Int128 value = values[i];
    sums.values += value;
    sums.squares += value * value;
    if (!partners.empty()) sums.products += value * partners[i];
    refuse_overflow(sums);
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

// `counted` is empty for a variable with no condition.
void add_each_game(const Variable& variable, Column values, Column partners, Column counted,
                   std::uint64_t first_game, Sums& sums) {
  Extremes extremes;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!counted.empty() && counted[i] == 0) continue;
    const std::int64_t value = values[i];
    extremes.include({value, value});
    if (variable.most_values > 0) sums.counts.add(value);
    if (!variable.grouped) continue;
    sums.groups[(first_game + i) % kGroups] +=
        {1, value, Int128{value} * value, partners.empty() ? 0 : Int128{value} * partners[i]};
  }
  if (variable.unbounded) sums.extremes.include(extremes);
}

// Such games have the value 0, which the histogram has counted.
void leave_out(Column counted, Sums& sums) {
  const auto games = static_cast<std::uint64_t>(std::ranges::count(counted, 0));
  sums.left_out += games;
  if (!sums.histogram.empty()) sums.histogram[0] -= games;
}

}  // namespace

GroupSums& GroupSums::operator+=(const GroupSums& other) {
  games += other.games;
  values += other.values;
  squares += other.squares;
  products += other.products;
  return *this;
}

std::string to_decimal(Int128 number) { return fmt::format("{}", number); }

void Batch::reset(std::size_t games) {
  games_ = games;
  std::ranges::fill(values_, 0);
}

Tally::Tally(std::span<const Variable> variables) : sums(variables.size()) {
  for (std::size_t v = 0; v < variables.size(); ++v) {
    if (variables[v].bins > 0) sums[v].histogram.resize(variables[v].bins + 1);
    sums[v].counts = ValueCounts(variables[v].most_values);
    if (variables[v].grouped) sums[v].groups.resize(kGroups);
  }
}

void Tally::add(std::span<const Variable> variables, const Batch& batch, std::uint64_t first_game) {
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
    if (variable.bins > 0) add_to_histogram(variable, batch.column(v), summed, sums[v].histogram);
    const Column counted = variable.given ? batch.column(*variable.given) : Column();
    if (variable.given) leave_out(counted, sums[v]);
    if (variable.most_values > 0 || variable.grouped || (variable.given && variable.unbounded)) {
      add_each_game(variable, batch.column(v), partners, counted, first_game, sums[v]);
    } else if (variable.unbounded) {
      sums[v].extremes.include(extremes_of(batch.column(v)));
    }
  }
}

void Tally::add(std::span<const Variable> variables, const Record& game, std::uint64_t times) {
  games += times;
  for (std::size_t v = 0; v < variables.size(); ++v) {
    const Variable& variable = variables[v];
    if (is_left_out(variable, game)) {
      sums[v].left_out += times;
      continue;
    }
    const std::int64_t value = amount_of(game, static_cast<int>(v));
    if (times > 0) refuse_outside(variable, value);
    if (times > 0 && variable.unbounded) sums[v].extremes.include({value, value});
    const Int128 total = Int128{value} * times;
    sums[v].values += total;
    if (static_cast<double>(total) * static_cast<double>(value) > 0x1p126) refuse_overflow();
    sums[v].squares += total * value;
    refuse_overflow(sums[v]);
    if (variable.per) sums[v].products += total * amount_of(game, *variable.per);
    if (variable.bins > 0) sums[v].histogram[variable.bin(value)] += times;
    if (variable.most_values > 0) sums[v].counts.add(value, times);
  }
}

void Tally::add_to_groups(std::span<const Variable> variables, const Record& game,
                          std::span<const std::uint32_t> times) {
  for (std::size_t v = 0; v < variables.size(); ++v) {
    const Variable& variable = variables[v];
    if (!variable.grouped || is_left_out(variable, game)) continue;
    const std::int64_t value = amount_of(game, static_cast<int>(v));
    const std::int64_t partner = variable.per ? amount_of(game, *variable.per) : 0;
    for (std::size_t group = 0; group < kGroups; ++group) {
      const Int128 total = Int128{value} * times[group];
      sums[v].groups[group] += {times[group], total, total * value, total * partner};
    }
  }
}

Tally& Tally::operator+=(const Tally& other) {
  games += other.games;
  for (std::size_t v = 0; v < sums.size(); ++v) {
    sums[v].values += other.sums[v].values;
    sums[v].squares += other.sums[v].squares;
    sums[v].products += other.sums[v].products;
    refuse_overflow(sums[v]);
    sums[v].extremes.include(other.sums[v].extremes);
    sums[v].left_out += other.sums[v].left_out;
    sums[v].counts += other.sums[v].counts;
    for (std::size_t group = 0; group < sums[v].groups.size(); ++group)
      sums[v].groups[group] += other.sums[v].groups[group];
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
