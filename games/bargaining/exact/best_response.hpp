// One seat's best response to the other's policy.
#pragma once

#include <array>
#include <cmath>
#include <memory>
#include <vector>

#include "core/explanation.hpp"
#include "core/objective.hpp"
#include "games/bargaining/exact/axioms.hpp"
#include "games/bargaining/exact/equilibrium.hpp"

namespace alea::exact {

// Probabilities, indexed by Reply. A seat that may not quit refuses instead.
using ReplyDistribution = std::array<double, 3>;
ReplyDistribution reply_distribution(const Bargaining& game, const BargainingPolicy& responder,
                                     const ReplySituation& at);

// The sum of each reply's value times its chance. A value may be minus infinity.
double expected_value(const ReplyDistribution& odds, const std::array<double, 3>& values);

struct DemandOption {
  double demand;
  ReplyDistribution odds;
};

// The highest of each run of demands that get the same replies from this seat, in rising order.
// `steps` counts the work, which is refused past a limit.
std::vector<DemandOption> demand_options(const Bargaining& game, const BargainingPolicy& responder,
                                         int seat, int round, double& steps);

struct Demand {
  double share;
  double chance;
};
std::vector<Demand> demand_distribution(const BargainingPolicy& proposer, const OfferSituation& at);

inline constexpr double kDigit = 1e-9;  // the precision of shown and compared shares

inline double rounded(double share) { return std::round(share / kDigit) * kDigit; }

// The least share that the seat accepts, at the first outcome of any random draws it makes.
inline double threshold_of(const BargainingPolicy& policy, int seat, int round) {
  return rounded(bisect(0, 1, [&](double offered) {
    EnumeratingRng rng;
    return policy.respond({seat, round, offered}, rng) != Reply::accept;
  }));
}

inline Cell payoff_cell(double payoff) {
  return std::isinf(payoff) ? Cell("endless loss") : payoff;
}

inline constexpr const char* kOnlyOwnPayoff =
    "the solver finds a seat's best play only for a high payoff of its own";

inline bool is_own_payoff(const Objective& objective, int seat) {
  return objective.metric.name == "payoff" && objective.seat == seat &&
         objective.better == Better::higher;
}

// Values are discounted to their own round.
class BargainingBestResponse {
 public:
  BargainingBestResponse(const Bargaining& game, int seat, const BargainingPolicy& opponent);

  double value() const { return rounds_[0].value; }
  double value_of(Reply reply, int round, double own_share) const;
  double value_of(const ReplyDistribution& odds, int round, double demand) const;

  double best_demand(int round) const { return at(round).demand; }
  Reply best_reply(int round, double offered) const;

  void add_to(Digest& digest) const {
    for (const Round& round : rounds_) digest.add_real(round.demand).add_real(round.refusal);
  }

 private:
  struct Round {
    std::vector<DemandOption> options;  // when this seat may offer
    std::vector<Demand> demands;        // the other's, when it may
    double proposers = 1;
    double refusal = 0;  // the value of a refusal
    double demand = 1;
    double value = 0;
  };

  const Round& at(int round) const;
  Round query_opponent(const BargainingModel& model, const BargainingPolicy& opponent, int round);
  void solve_repeating_rounds(const BargainingModel& model);
  void solve_back_to(int first, const BargainingModel& model);
  void solve_round(int round, double refusal);

  int seat_;
  Utility utility_;
  double tolerance_;
  double outside_;
  bool may_quit_;
  int period_;  // beyond the solved rounds, the last `period_` of them repeat
  double steps_ = 0;
  std::vector<Round> rounds_;
};

// The best response in the subgame from `round`, which becomes round 0. The whole game's best
// response will not do, since it leaves out rounds too distant to matter at the start.
BargainingBestResponse best_response_from(int round, Bargaining game, int seat,
                                          const BargainingPolicy& opponent);

BargainingPolicy policy_of(const std::shared_ptr<const BargainingBestResponse>& response,
                           int stationary_from);

}  // namespace alea::exact
