// Equilibria and best responses in a game with secrets.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include "core/digest.hpp"
#include "core/solution.hpp"
#include "exact/zero_sum.hpp"
#include "games/custom/exact/game_tree.hpp"
#include "games/custom/seated.hpp"

namespace alea::exact {

struct SecretPlay {
  // From the first seat's side. Nothing unless the seats are opposed.
  std::optional<ValueBound> bound(const Scores& scores) const;

  std::shared_ptr<const ObservedSpace> observed;
  std::array<CustomPolicy, 2> policies;  // of the seats that were solved for
  std::array<double, 2> guarantees;      // in the payoff, with the error allowed for
  Payoff payoff;
  Digest digest;
  std::string note;  // how it was found; may be empty
};

// Adds its chances to the digest.
CustomPolicy policy_in(const GameTree& tree, int seat, const Behaviour& behaviour, Digest& digest);

StoppingRule stopping_rule_of(const Strategy& optimal);

// If the job is stopped while the bounds are closing, this throws PartlySolved with them.
std::shared_ptr<const SecretPlay> secret_equilibrium(const CustomGame& game, StoppingRule rule);

SecretPlay secret_response(const CustomGame& game, std::vector<CustomPolicy> seats, int seat);

// Adds bound[low] and bound[high].
void add_bound(const ValueBound& bound, const Scores& scores, Solution& solution);

}  // namespace alea::exact
