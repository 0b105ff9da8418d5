// Two seats divide a pie of 1 by offers (Osborne and Rubinstein, Bargaining and Markets, 1990).
//
// In each round one seat offers a split. A share x agreed in round t (from 0) pays seat i
// discount[i]^t * x^utility_exponent[i]. After a refusal the responder may quit, if the rules let
// it; otherwise talks may break down. Either way, and after the last refusal when the rounds are
// limited, the seats are paid their outside shares as if agreed in that round.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "alea/model/declaration.hpp"
#include "alea/model/die.hpp"
#include "alea/model/measures.hpp"
#include "alea/model/policy.hpp"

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

struct Negotiator {
  Policy<OfferSituation, double> offer;  // the share that it demands
  Policy<ReplySituation, Reply> respond;
  int steady_from = 0;  // from this round on, the round's number no longer changes its play
};

struct Negotiators {
  std::array<Negotiator, 2> seats;
};

// Whether an offer meets a threshold. An indifferent responder accepts, and 1 - 0.8 is 0.2.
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

  // The strategy's policy, unless it takes a solver to find.
  std::optional<Negotiator> ready_policy(const Strategy& strategy) const;

  std::vector<int> order;  // the proposers' seats from 0, repeating; empty when a coin decides
  std::array<double, 2> discount;
  std::array<double, 2> utility_exponent;
  std::array<double, 2> outside;
  std::array<bool, 2> may_quit;
  Die breakdown;  // its faces are those of Talks
  std::optional<int> rounds;
  std::optional<std::array<double, 2>> range;
  double power;
};

// Moves each of a negotiator's demands and thresholds by up to `noise`, either way.
Negotiator with_noise(const Negotiator& steady, double noise);

}  // namespace alea
