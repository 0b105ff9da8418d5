// Policy evaluation: the distribution of outcomes under any two policies, computed round by round.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "core/digest.hpp"
#include "exact/distributions.hpp"
#include "exact/joint.hpp"
#include "games/bargaining/exact/equilibrium.hpp"

namespace alea::exact {

// A strategy profile: both policies, with their demands as exact fractions where those are known.
struct BargainingProfile : BargainingPolicies {
  std::array<std::function<Number(int round, double demand)>, 2> exact_demand;
  double tolerance = 0;
  Digest digest;  // of the solver's output
  Names notes;
};

struct ProfileEvaluation {
  Distributions distributions;
  bool endless = false;  // with some chance, the offers go on for ever with no deal
};

// Evaluates the subgame that starts at `first_round`.
ProfileEvaluation evaluate_profile(const Bargaining& game, const BargainingProfile& profile,
                                   std::span<const Variable> variables, const Effort& effort,
                                   int first_round = 0);

// Of a whole game that ends, in the variables' units.
JointDistribution outcomes_of(const Bargaining& game, const BargainingProfile& profile,
                              std::span<const Variable> variables, const Effort& effort);

}  // namespace alea::exact
