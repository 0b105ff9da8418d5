#include "validate/paired.hpp"

#include <algorithm>
#include <cmath>

#include "validate/distributions.hpp"
#include "validate/jackknife.hpp"
#include "validate/moments.hpp"
#include "validate/percentiles.hpp"
#include "validate/tests.hpp"

namespace alea::validate {
namespace {

// The tail of a sum or a difference whose squared deviations add up to `squares`. An outlier far
// larger than that allows was in both metrics, and has cancelled out.
HeavyTail tail_of_both(const std::array<HeavyTail, 2>& tails, double squares) {
  HeavyTail both{.missing_variance = tails[0].missing_variance + tails[1].missing_variance};
  for (const double reach : {tails[0].below, tails[0].above, tails[1].below, tails[1].above}) {
    if (reach * reach <= 4 * squares) both.below = both.above = std::max(both.above, reach);
  }
  if (both.missing_variance > 0) both.caution = Caution::rare_games;
  if (both.above > 0) both.caution = Caution::few_games;
  return both;
}

}  // namespace

std::optional<Difference> difference(const Pairing& pairing, const Measures& measures,
                                     const Tally& tally, double alpha,
                                     const std::array<HeavyTail, 2>& tails) {
  if (pairing.a.kind == MetricKind::percentile)
    return percentile_difference(pairing, measures, tally, alpha);
  if (pairing.a.is_statistic()) return difference_by_jackknife(pairing, measures, tally, alpha);
  const auto a = linearised(pairing.a, measures, tally);
  const auto b = linearised(pairing.b, measures, tally);
  if (!a || !b) return std::nullopt;
  Products products{};
  for (std::size_t i = 0; i < pairing.products.size(); ++i) {
    products[i / 2][i % 2] = tally.sums[pairing.products[i]].products;
  }
  const auto variance_of = [&](double sign) {  // of a + sign * b; with 0, as if they were unpaired
    Covariance variance;
    variance.add(*a, *a, own_products(pairing.a, measures, tally), tally.games);
    variance.add(*b, *b, own_products(pairing.b, measures, tally), tally.games);
    variance.add(*a, *b, products, tally.games, 2 * sign);
    return variance.value();
  };

  const auto games = static_cast<double>(tally.games);
  const auto [least, most] = reach_of(pairing.a, measures, a->value);
  const auto estimate_of = [&](double sign, double scale) {
    const double value = scale * (a->value + (sign * b->value));
    const HeavyTail tail = tail_of_both(tails, games * variance_of(sign));
    const double error = scale * tail.widened(std::sqrt(variance_of(sign) / games), tally.games);
    const double reach = error > 0 ? tail.above : most - least + std::abs(a->value - b->value);
    double half = error > 0 ? student_above(alpha / 2, std::max(1.0, games - 1)) * error : 0;
    if (reach > 0) half += scale * reach * unseen_share(pairing.a, measures, tally, alpha / 2);
    return Estimate{value, error, value - half, value + half, tail.caution};
  };
  Difference found{.estimate = estimate_of(-1, 1), .middle = estimate_of(1, 0.5)};
  if (variance_of(-1) > 0) found.unpaired_factor = variance_of(0) / variance_of(-1);
  return found;
}

double games_to_show(double gap, const Estimate& seen, std::uint64_t games, double alpha) {
  const auto played = static_cast<double>(games);
  // The interval for what never varied shrinks with the games, not with their root.
  if (seen.standard_error == 0) return played * seen.half_width() / std::abs(gap);
  const double errors =
      (normal_above(alpha / 2) + normal_above(1 - kPower)) * seen.standard_error / gap;
  return played * errors * errors;
}

}  // namespace alea::validate
