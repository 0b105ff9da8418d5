// The exact chances of weighted outcomes, and of a strategy's draws.
#pragma once

#include "core/policy.hpp"
#include "exact/number.hpp"

namespace alea::exact {

Number chance_of(const Weights& weights, int outcome);

// The part of an amount that falls to the current sequence of draws.
Number share_of(const Number& amount, const EnumeratingRng& rng);

}  // namespace alea::exact
