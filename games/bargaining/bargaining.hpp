// Bargaining: two players divide a pie of size 1 by offers and counter-offers.
//
// In each round one seat proposes a split, and the other accepts or refuses. Accepting ends the
// game: a share x agreed in round t (from 0) pays seat i discount[i]^t * utility[i](x), less
// delay_cost[i] for each earlier round, discounted from that round.
// After a refusal the next round begins, unless the responder quits (if the rules allow it), the
// talks break down by chance, or that was the last round. In those cases each seat gets its
// `outside` share, paid as if it had been agreed in that round.
//
// Source: Osborne and Rubinstein, Bargaining and Markets, 1990.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/declaration.hpp"
#include "core/die.hpp"
#include "core/measures.hpp"
#include "core/policy.hpp"
#include "games/bargaining/utility.hpp"

namespace alea {

struct OfferSituation {
  int seat;   // from 0
  int round;  // from 0
};

struct ReplySituation {
  int seat;
  int round;
  double offered;  // its own share
};

enum class Reply : std::uint8_t { accept, refuse, quit };
const std::string& to_string(Reply reply);

struct BargainingPolicy {
  Policy<OfferSituation, double> offer;  // the share that it demands
  Policy<ReplySituation, Reply> respond;
  int stationary_from = 0;  // from this round on, play ignores the round number
};

struct BargainingPolicies {
  std::array<BargainingPolicy, 2> seats;
};

// Whether an offer meets a threshold. Ties accept, up to rounding: 1 - 0.8 counts as 0.2.
bool is_enough(double offered, double least);

struct Bargaining {
  static constexpr int kMostRounds = 100'000;

  enum Variables : std::uint8_t {
    kFirstPayoff,
    kSecondPayoff,
    kAgreed,
    kRounds,
    kFirstShare,
    kSecondShare
  };
  enum Talks : std::uint8_t { kTalksGoOn = 1, kTalksBreakDown };

  static const Declaration& declaration();
  explicit Bargaining(const Setup& setup);
  Measures measures() const;
  Variable payoff_variable(int seat) const;
  // The chance is rounded to billionths.
  static Die breakdown_die(double chance);

  // The strategy's policy, or nothing if it must be solved for.
  std::optional<BargainingPolicy> ready_policy(const Strategy& strategy) const;

  std::vector<int> order;  // the proposers' seats from 0, repeating; empty when a coin decides
  std::array<double, 2> discount;
  std::array<double, 2> delay_cost;
  std::array<Utility, 2> utility;
  std::array<double, 2> outside;
  std::array<bool, 2> may_quit;
  Die breakdown;  // its faces are those of Talks
  std::optional<int> rounds;
  std::optional<std::array<double, 2>> range;
  double power;
};

// Moves each of a policy's demands and thresholds by up to `noise`, either way.
BargainingPolicy with_noise(const BargainingPolicy& base, double noise);

}  // namespace alea
