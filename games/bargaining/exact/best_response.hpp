// One seat's best play against a known policy in the other.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "alea/exact/games/bargaining/equilibrium.hpp"

namespace alea::exact {

// By Reply. A seat that may not quit refuses instead.
using ReplyOdds = std::array<double, 3>;
ReplyOdds reply_odds(const Bargaining& game, const Negotiator& responder, const ReplySituation& at);

struct Demand {
  double share;
  double chance;
};
std::vector<Demand> demand_odds(const Negotiator& proposer, const OfferSituation& at);

// Worths are in the terms of the round that they belong to.
class Response {
 public:
  Response(const Bargaining& game, int seat, const Negotiator& opponent);

  double worth() const { return rounds_[0].worth; }
  double worth_of(Reply reply, int round, double own_share) const;
  double worth_of(const ReplyOdds& odds, int round, double demand) const;

  double best_demand(int round) const { return at(round).demand; }
  Reply best_reply(int round, double offered) const;

  void add_to(Digest& digest) const {
    for (const Round& round : rounds_) digest.add_real(round.demand).add_real(round.refusal);
  }

 private:
  struct Option {
    double demand;
    ReplyOdds odds;
  };

  struct Round {
    std::vector<Option> options;  // when this seat may offer
    std::vector<Demand> demands;  // the other's, when it may
    double proposers = 1;
    double refusal = 0;  // what a refusal is worth
    double demand = 1;
    double worth = 0;
  };

  const Round& at(int round) const;
  Round survey(const Economy& economy, const Negotiator& opponent, int round);
  void solve_round(int round, double refusal);

  int seat_;
  double exponent_;
  double outside_;
  bool may_quit_;
  int period_;  // past the rounds that were solved, the last so many repeat
  double steps_ = 0;
  std::vector<Round> rounds_;
};

// The best play in the talks from a round on, which becomes round 0. One that starts at the first
// round leaves out those that are too far off to matter there.
Response response_from(int round, Bargaining game, int seat, const Negotiator& opponent);

Negotiator negotiator_of(const std::shared_ptr<const Response>& response, int steady_from);

}  // namespace alea::exact
