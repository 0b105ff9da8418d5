// The subgame-perfect equilibrium of alternating offers.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/digest.hpp"
#include "exact/number.hpp"
#include "games/bargaining/bargaining.hpp"

namespace alea::exact {

using Pair = std::array<Number, 2>;  // by seat

// The game's parameters as exact fractions.
struct BargainingModel {
  explicit BargainingModel(const Bargaining& rules);

  Number utility(int seat, const Number& share) const;
  Number share_with_utility(int seat, const Number& utility) const;
  // The seats that may offer in a round, each as likely.
  std::vector<int> proposers(int round) const;
  bool is_last(int round) const { return game.rounds == round + 1; }
  int period() const;
  // What a refusal that leaves the talks open is worth to a seat, given its value in the next
  // round.
  double refusal_value(int seat, int round, double next) const;

  const Bargaining& game;
  Pair pie;  // the utility of the whole
  Pair discount;
  Pair delay_cost;
  Pair outside;  // as utilities
  Number breakdown;
  Number survival;
  Number one = Number::whole(1);
};

// Equilibrium play in a round where a given seat offers.
struct Terms {
  Number demand;     // the proposer's
  Number threshold;  // the least that the responder accepts
  bool quits;        // whether the responder quits when it refuses
};

struct Equilibrium {
  // By round and proposer; without a deadline, one period of the order, which repeats.
  std::vector<std::array<Terms, 2>> rounds;
  double tolerance = 0;
  std::string others;  // a note, if it is one of many

  const Terms& terms(int round, int proposer) const {
    return rounds[round % rounds.size()][proposer];
  }

  void add_to(Digest& digest) const {
    for (const auto& round : rounds) {
      for (const auto& [demand, threshold, quits] : round) {
        digest.add_real(demand.value()).add_real(threshold.value()).add(std::uint64_t{quits});
      }
    }
  }
};

// Refuses rules whose equilibrium is not unique, unless delay has a fixed cost: then it takes the
// middle one. `place` is where the rules are set.
Equilibrium find_equilibrium(const Bargaining& game, const Place& place);

}  // namespace alea::exact
