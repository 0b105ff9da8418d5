#include "alea/validate/paired.hpp"

#include <cmath>

#include "alea/validate/distributions.hpp"
#include "alea/validate/moments.hpp"
#include "alea/validate/tests.hpp"

namespace alea::validate {

std::optional<Difference> difference(const Pairing& pairing, const Measures& measures,
                                     const Tally& tally, double alpha) {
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
    const double error = scale * std::sqrt(variance_of(sign) / games);
    const double half = error > 0 ? student_above(alpha / 2, games - 1) * error
                                  : scale * (most - least + std::abs(a->value - b->value)) *
                                        unseen_share(pairing.a, measures, tally, alpha / 2);
    return Estimate{value, error, value - half, value + half};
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
