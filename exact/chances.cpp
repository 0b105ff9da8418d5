#include "exact/chances.hpp"

#include <cmath>

#include "exact/rational.hpp"

namespace alea::exact {

Number chance_of(const Weights& weights, int outcome) {
  if (weights.are_whole())
    return Number::whole(std::llround(weights.ways(outcome))) / std::llround(weights.total());
  return weights.fractions().empty() ? Number::floating(weights.chance(outcome))
                                     : number_of(mpq_class(weights.fractions()[outcome]));
}

Number share_of(const Number& amount, const EnumeratingRng& rng) {
  if (!rng.is_weighted()) return amount / std::llround(rng.one_in());
  Number share = amount;
  for (const auto& [value, count, weights] : rng.draws())
    share = weights ? share * chance_of(*weights, value) : share / count;
  return share;
}

}  // namespace alea::exact
