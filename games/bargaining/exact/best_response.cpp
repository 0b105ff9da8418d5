#include "games/bargaining/exact/best_response.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "exact/limits.hpp"

namespace alea::exact {
namespace {

// A policy is a black box, so its replies are sampled at this many shares, and each change between
// two of them is found by bisection.
constexpr int kSharesSampled = 200;
constexpr double kFinestShare = 1e-13;
constexpr double kValueTolerance = 1e-11;
constexpr double kNegligibleValue = 1e-15;
constexpr int kMostRepeats = 1'000'000;
constexpr double kStepsToAskAPolicy = 1000;
constexpr const char* kResponseRemedy = "set a nearer deadline in 'rounds', or lower 'discount'";

// The horizon: after this many rounds, payoffs are discounted to nothing or play is stationary.
int horizon_of(const BargainingModel& model, int seat, const BargainingPolicy& opponent) {
  const double kept = model.game.discount[seat] * model.survival.value();
  const double fading =
      kept < 1 ? std::ceil(std::log(kNegligibleValue) / std::log(kept)) : HUGE_VAL;
  const int changing = model.game.rounds.value_or(opponent.stationary_from);
  const int rounds = static_cast<int>(std::min<double>(changing, fading)) + model.period();
  return std::min(rounds, model.game.rounds.value_or(rounds));
}

}  // namespace

ReplyDistribution reply_distribution(const Bargaining& game, const BargainingPolicy& responder,
                                     const ReplySituation& at) {
  ReplyDistribution odds{};
  EnumeratingRng rng;
  do {
    Reply reply = responder.respond(at, rng);
    if (reply == Reply::quit && !game.may_quit[at.seat]) reply = Reply::refuse;
    odds[static_cast<std::size_t>(reply)] += 1 / rng.one_in();
  } while (rng.next());
  return odds;
}

std::vector<Demand> demand_distribution(const BargainingPolicy& proposer,
                                        const OfferSituation& at) {
  std::vector<Demand> demands;
  EnumeratingRng rng;
  do {
    const double share = proposer.offer(at, rng);
    demands.push_back({share, 1 / rng.one_in()});
  } while (rng.next());
  return demands;
}

BargainingBestResponse::BargainingBestResponse(const Bargaining& game, int seat,
                                               const BargainingPolicy& opponent)
    : seat_(seat), exponent_(game.utility_exponent[seat]), may_quit_(game.may_quit[seat]) {
  const BargainingModel model(game);
  outside_ = model.outside[seat].value();
  period_ = model.period();
  const int rounds = horizon_of(model, seat, opponent);
  require_steps(kStepsToAskAPolicy * kSharesSampled * rounds / period_, {}, kResponseRemedy);
  for (int round = 0; round < rounds; ++round)
    rounds_.push_back(query_opponent(model, opponent, round));

  const auto solve_back_to = [&](int first) {
    for (int round = rounds - 1; round >= first; --round) {
      const double later = model.is_last(round) ? 0 : game.discount[seat] * at(round + 1).value;
      solve_round(round, model.is_last(round)
                             ? outside_
                             : std::lerp(later, outside_, model.breakdown.value()));
    }
  };
  // Value iteration on the repeating rounds. Their value rises from zero to its limit.
  for (int repeat = 0; repeat < kMostRepeats / period_ && game.rounds != rounds; ++repeat) {
    const double before = rounds_[rounds - period_].value;
    solve_back_to(rounds - period_);
    if (rounds_[rounds - period_].value - before < kNegligibleValue) break;
  }
  solve_back_to(0);
}

const BargainingBestResponse::Round& BargainingBestResponse::at(int round) const {
  const int repeating = static_cast<int>(rounds_.size()) - period_;
  return rounds_[round < std::ssize(rounds_) ? round : repeating + ((round - repeating) % period_)];
}

// Of a run of demands that get the same replies, only the highest can be best.
BargainingBestResponse::Round BargainingBestResponse::query_opponent(
    const BargainingModel& model, const BargainingPolicy& opponent, int round) {
  const int other = 1 - seat_;
  const std::vector<int> proposers = model.proposers(round);
  Round found{.proposers = static_cast<double>(proposers.size())};
  if (std::ranges::count(proposers, other) > 0)
    found.demands = demand_distribution(opponent, {other, round});
  if (std::ranges::count(proposers, seat_) == 0) return found;

  const auto option = [&](double demand) {
    require_steps(steps_ += kStepsToAskAPolicy, {}, kResponseRemedy);
    return Option{demand, reply_distribution(model.game, opponent, {other, round, 1 - demand})};
  };
  const std::function<void(const Option&, const Option&)> search = [&](const Option& low,
                                                                       const Option& high) {
    if (low.odds == high.odds) return;
    if (high.demand - low.demand > kFinestShare) {
      const Option middle = option(std::midpoint(low.demand, high.demand));
      search(low, middle);
      search(middle, high);
      return;
    }
    const Option rounded = option(std::floor(low.demand * 1e12) / 1e12);
    found.options.push_back(rounded.odds == low.odds ? rounded : low);
  };
  Option low = option(0);
  for (int i = 1; i <= kSharesSampled; ++i) {
    const Option high = option(i / double{kSharesSampled});
    search(std::exchange(low, high), high);
  }
  found.options.push_back(low);
  return found;
}

// Of equally good demands the lowest is made, which gets to a deal soonest.
void BargainingBestResponse::solve_round(int round, double refusal) {
  Round& here = rounds_[round];
  here.refusal = refusal;
  double offering = here.options.empty() ? 0 : -1;
  for (const auto& [demand, odds] : here.options) {
    const double value = value_of(odds, round, demand);
    if (value <= offering + kValueTolerance) continue;
    offering = value;
    here.demand = demand;
  }
  double responding = 0;
  for (const auto& [share, chance] : here.demands) {
    responding += chance * value_of(best_reply(round, 1 - share), round, 1 - share);
  }
  here.value = (offering + responding) / here.proposers;
}

double BargainingBestResponse::value_of(Reply reply, int round, double own_share) const {
  if (reply == Reply::accept) return std::pow(own_share, exponent_);
  return reply == Reply::quit ? outside_ : at(round).refusal;
}

double BargainingBestResponse::value_of(const ReplyDistribution& odds, int round,
                                        double demand) const {
  double value = 0;
  for (const Reply reply : {Reply::accept, Reply::refuse, Reply::quit}) {
    value += odds[static_cast<std::size_t>(reply)] * value_of(reply, round, demand);
  }
  return value;
}

Reply BargainingBestResponse::best_reply(int round, double offered) const {
  const Reply no =
      may_quit_ && outside_ > at(round).refusal - kValueTolerance ? Reply::quit : Reply::refuse;
  const bool good_enough =
      value_of(Reply::accept, round, offered) >= value_of(no, round, offered) - kValueTolerance;
  return good_enough ? Reply::accept : no;
}

BargainingBestResponse best_response_from(int round, Bargaining game, int seat,
                                          const BargainingPolicy& opponent) {
  if (game.rounds) *game.rounds -= round;
  if (!game.order.empty())
    std::ranges::rotate(game.order, game.order.begin() + (round % std::ssize(game.order)));
  const auto later = [round](const auto& policy) {
    return [round, policy](auto at, Rng& rng) {
      at.round += round;
      return policy(at, rng);
    };
  };
  return {game,
          seat,
          {later(opponent.offer), later(opponent.respond),
           std::max(0, opponent.stationary_from - round)}};
}

BargainingPolicy policy_of(const std::shared_ptr<const BargainingBestResponse>& response,
                           int stationary_from) {
  return {[response](const OfferSituation& at, Rng&) { return response->best_demand(at.round); },
          [response](const ReplySituation& at, Rng&) {
            return response->best_reply(at.round, at.offered);
          },
          stationary_from};
}

}  // namespace alea::exact
