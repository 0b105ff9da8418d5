// Follows the probability through a negotiation between any two policies, round by round.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "alea/exact/games/bargaining/equilibrium.hpp"
#include "alea/exact/laws.hpp"
#include "alea/model/digest.hpp"

namespace alea::exact {

// The policies, and what the solver knows of their demands beyond a double's digits.
struct Negotiation : Negotiators {
  std::array<std::function<Number(int round, double demand)>, 2> exact_demand;
  double tolerance = 0;
  Digest digest;  // of what was solved
};

struct Talks {
  Laws laws;
  bool endless = false;  // with some chance, the offers go on for ever and pay nothing
};

// The talks from `first_round` on, given that they get there.
Talks follow_talks(const Bargaining& game, const Negotiation& negotiation,
                   std::span<const Variable> variables, const Effort& effort, int first_round = 0);

}  // namespace alea::exact
