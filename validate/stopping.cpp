#include "validate/stopping.hpp"

namespace alea::validate {
namespace {

constexpr std::uint64_t kFirstLook = 1024;
constexpr double kLooksToSpendHalf = 20;
constexpr std::uint64_t kFewestHits = 10;

std::uint64_t look_after(std::uint64_t look) {
  return look + (look / 4 / Batch::kCapacity * Batch::kCapacity);
}

}  // namespace

std::uint64_t next_look(std::uint64_t games) {
  std::uint64_t look = kFirstLook;
  while (look <= games) look = look_after(look);
  return look;
}

double alpha_share(std::uint64_t games) {
  double place = kLooksToSpendHalf;
  for (std::uint64_t look = kFirstLook; look < games; look = look_after(look)) ++place;
  return kLooksToSpendHalf / (place * (place + 1));
}

bool has_enough_hits(const Metric& metric, const Measures& measures, const Tally& tally) {
  if (metric.kind == MetricKind::chance) return tally.hits(metric) >= kFewestHits;
  if (metric.is_statistic()) {
    const auto seen = estimate(metric, measures, tally);
    return seen && (seen->caution == Caution::none || seen->caution == Caution::grouped_values);
  }
  const auto sum = static_cast<double>(tally.sums[metric.variable].values);
  const auto squares = static_cast<double>(tally.sums[metric.variable].squares);
  // Gains and losses cancel, so their sum says nothing of how many there were.
  if (measures.variables[metric.variable].least < 0) return squares >= kFewestHits;
  // By Cauchy and Schwarz, at least sum^2 / squares of the games were not zero.
  return squares > 0 && sum * sum >= kFewestHits * squares;
}

double games_to_reach(double precision, const Estimate& seen, std::uint64_t games) {
  const double excess = seen.half_width() / precision;
  return static_cast<double>(games) * (seen.standard_error > 0 ? excess * excess : excess);
}

}  // namespace alea::validate
