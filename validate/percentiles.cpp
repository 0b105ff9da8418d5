#include "validate/percentiles.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "validate/distributions.hpp"
#include "validate/tests.hpp"

namespace alea::validate {
namespace {

using Bin = ValueCounts::Bin;

std::uint64_t games_in(std::span<const Bin> bins) {
  return std::transform_reduce(bins.begin(), bins.end(), std::uint64_t{0}, std::plus(),
                               [](const Bin& bin) { return bin.count; });
}

// Ranks count from 1.
const Bin& bin_at_rank(std::span<const Bin> bins, std::uint64_t rank) {
  std::uint64_t passed = 0;
  return *std::ranges::find_if(bins, [&](const Bin& bin) { return (passed += bin.count) >= rank; });
}

// The greatest rank whose value is above the percentile with a chance of at most `tail`; 0 if even
// the lowest value is too likely to be.
std::uint64_t rank_below(std::uint64_t games, double share, double tail) {
  const Binomial below{games, share};
  std::uint64_t safe = 0;
  for (std::uint64_t unsafe = games + 1; unsafe - safe > 1;) {
    const std::uint64_t rank = std::midpoint(safe, unsafe);
    (below.at_most(rank - 1) <= tail ? safe : unsafe) = rank;
  }
  return safe;
}

double step_of(const Metric& metric, const Measures& measures) {
  return metric.scale * measures.variables[metric.variable].unit;
}

// Dividing by a power of ten gives the nearest double to 0.07, which multiplying by 0.01 does not.
double in_real_units(std::int64_t units, double step) {
  return static_cast<double>(units) / std::round(1 / step);
}

}  // namespace

Bin percentile_bin(std::span<const Bin> bins, double share) {
  constexpr std::int64_t kParts = 1'000'000'000'000;
  const Int128 parts = Int128{games_in(bins)} * std::llround(share * kParts);
  return bin_at_rank(
      bins, std::max<std::uint64_t>(1, static_cast<std::uint64_t>((parts + kParts - 1) / kParts)));
}

// The seats of one rotation have the same dice, so together they count as one independent game.
std::optional<Estimate> estimate_percentile(const Metric& metric, const Measures& measures,
                                            const Tally& tally, double alpha) {
  const Variable& variable = measures.variables[metric.variable];
  ValueCounts counts(variable.most_values);
  for (const int v : metric.variables()) counts += tally.sums[v].counts;
  const std::vector<Bin> bins = counts.bins();
  if (bins.empty()) return std::nullopt;
  const std::uint64_t values = games_in(bins);
  const std::uint64_t seats = metric.variables().size();
  const std::uint64_t low_rank = seats * rank_below(values / seats, metric.share, alpha / 2);
  const std::uint64_t high_rank = seats * rank_below(values / seats, 1 - metric.share, alpha / 2);

  const double step = step_of(metric, measures);
  const Bin own = percentile_bin(bins, metric.share);
  const std::int64_t low = bin_at_rank(bins, std::max<std::uint64_t>(1, low_rank)).least;
  const std::int64_t high =
      bin_at_rank(bins, values + 1 - std::max<std::uint64_t>(1, high_rank)).most;
  Estimate found = {
      .value = in_real_units(own.middle(), step),
      .standard_error = in_real_units(high - low, step) / (2 * normal_above(alpha / 2)),
      .low = in_real_units(low, step),
      .high = in_real_units(high, step),
      .resolution = in_real_units(own.most - own.middle(), step)};
  if (found.resolution > 0) found.caution = Caution::grouped_values;
  if ((low_rank == 0 && low > variable.least) || (high_rank == 0 && high < variable.most))
    found.caution = Caution::beyond_the_sample;
  return found;
}

std::optional<Difference> percentile_difference(const Pairing& pairing, const Measures& measures,
                                                const Tally& tally, double alpha) {
  const auto a = estimate_percentile(pairing.a, measures, tally, alpha / 2);
  const auto b = estimate_percentile(pairing.b, measures, tally, alpha / 2);
  if (!a || !b) return std::nullopt;
  const double error = a->standard_error + b->standard_error;
  const Caution caution = std::max(a->caution, b->caution);
  return Difference{.estimate = {a->value - b->value, error, a->low - b->high, a->high - b->low,
                                 caution, a->resolution + b->resolution},
                    .middle = {(a->value + b->value) / 2, error / 2, (a->low + b->low) / 2,
                               (a->high + b->high) / 2, caution}};
}

Test percentile_test(const Metric& metric, const Measures& measures, const Tally& tally,
                     const ValueChances& exact) {
  const ValueCounts& counts = tally.sums[metric.variable].counts;
  const std::int64_t percentile = percentile_of(exact, metric.share);
  const Bin own = counts.bin_of(percentile);
  std::array<std::uint64_t, 3> seen{};  // below its bin, in it, and above it
  std::array<double, 3> chances{};
  const auto side_of = [&](std::int64_t value) {
    return (value >= own.least ? 1 : 0) + (value > own.most ? 1 : 0);
  };
  for (const Bin& bin : counts.bins()) seen[side_of(bin.least)] += bin.count;
  for (const ValueChance& each : exact) chances[side_of(each.value)] += each.chance;

  const std::uint64_t games = tally.games_of(metric);
  const double step = step_of(metric, measures);
  const double share = metric.share;
  const double size = in_real_units(exact.back().value - exact.front().value, step);
  const auto p_value = [&](int side) {
    return test_chance(seen[side], games, std::min(1.0, chances[side]));
  };
  return {
      .subject = metric.id(),
      .p_value = std::min(1.0, 2 * std::min(p_value(0), p_value(2))),
      .certain = exact.size() == 1,
      .detectable = [=](double level) -> std::optional<double> {
        const auto shift = detectable_in_chance(games, share, level / 2);
        if (!shift) return std::nullopt;
        const std::int64_t above = percentile_of(exact, std::min(1.0, share + *shift)) - percentile;
        const std::int64_t below = percentile - percentile_of(exact, std::max(0.0, share - *shift));
        return in_real_units(std::max(above, below) + own.most - own.least + 1, step);
      },
      .size = 4 * size,
      .variance = size * size};
}

std::optional<Test> values_test(const std::string& name, const ValueCounts& counts,
                                const ValueChances& exact) {
  std::map<std::int64_t, std::pair<std::uint64_t, double>> cells;
  for (const Bin& bin : counts.bins()) cells[bin.least].first = bin.count;
  if (cells.empty()) return std::nullopt;
  for (const ValueChance& each : exact)
    cells[counts.bin_of(each.value).least].second += each.chance;
  std::vector<std::uint64_t> seen;
  std::vector<double> chances;
  for (const auto& [least, cell] : cells) {
    seen.push_back(cell.first);
    chances.push_back(cell.second);
  }
  return distribution_test(name, seen, chances);
}

}  // namespace alea::validate
