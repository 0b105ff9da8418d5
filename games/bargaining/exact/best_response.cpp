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
constexpr std::size_t kMostChanges = 20'000;  // of a reply, as the offer goes from 0 to 1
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

double expected_value(const ReplyDistribution& odds, const std::array<double, 3>& values) {
  double value = 0;
  for (std::size_t reply = 0; reply < odds.size(); ++reply) {
    if (odds[reply] > 0) value += odds[reply] * values[reply];
  }
  return value;
}

std::vector<DemandOption> demand_options(const Bargaining& game, const BargainingPolicy& responder,
                                         int seat, int round, double& steps) {
  std::vector<DemandOption> options;
  const auto option = [&](double demand) {
    require_steps(steps += kStepsToAskAPolicy, {}, kResponseRemedy);
    return DemandOption{demand, reply_distribution(game, responder, {seat, round, 1 - demand})};
  };
  const std::function<void(const DemandOption&, const DemandOption&)> search =
      [&](const DemandOption& low, const DemandOption& high) {
        if (low.odds == high.odds) return;
        if (high.demand - low.demand > kFinestShare) {
          const DemandOption middle = option(std::midpoint(low.demand, high.demand));
          search(low, middle);
          search(middle, high);
          return;
        }
        if (options.size() > kMostChanges) {
          throw TooLarge(
              "too large to solve exactly: the other seat's reply changes with every offer; have "
              "its script round s.offered, or decide by a few thresholds");
        }
        const DemandOption rounded = option(std::floor(low.demand * 1e12) / 1e12);
        options.push_back(rounded.odds == low.odds ? rounded : low);
      };
  DemandOption low = option(0);
  for (int i = 1; i <= kSharesSampled; ++i) {
    const DemandOption high = option(i / double{kSharesSampled});
    search(std::exchange(low, high), high);
  }
  options.push_back(low);
  return options;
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
    : seat_(seat),
      utility_(game.utility[seat]),
      tolerance_(kValueTolerance * utility_.of_all()),
      may_quit_(game.may_quit[seat]) {
  const BargainingModel model(game);
  outside_ = model.outside[seat].value();
  period_ = model.period();
  const int rounds = horizon_of(model, seat, opponent);
  require_steps(kStepsToAskAPolicy * kSharesSampled * rounds / period_, {}, kResponseRemedy);
  for (int round = 0; round < rounds; ++round)
    rounds_.push_back(query_opponent(model, opponent, round));

  if (game.rounds != rounds) solve_repeating_rounds(model);
  solve_back_to(0, model);
}

void BargainingBestResponse::solve_back_to(int first, const BargainingModel& model) {
  for (int round = static_cast<int>(rounds_.size()) - 1; round >= first; --round) {
    const double next = model.is_last(round) ? 0 : at(round + 1).value;
    solve_round(round, model.refusal_value(seat_, round, next));
  }
}

// Value iteration, from zero.
void BargainingBestResponse::solve_repeating_rounds(const BargainingModel& model) {
  const int first = static_cast<int>(rounds_.size()) - period_;
  double& value = rounds_[first].value;
  for (int repeat = 1;; ++repeat) {
    const double before = value;
    solve_back_to(first, model);
    if (std::abs(value - before) < kNegligibleValue * std::max(utility_.of_all(), -value)) return;
    if (repeat < kMostRepeats / period_) continue;
    // A seat that cannot end the talks pays for delay without limit.
    if (value < before && model.game.discount[seat_] * model.survival.value() == 1)
      value = -HUGE_VAL;
    return;
  }
}

const BargainingBestResponse::Round& BargainingBestResponse::at(int round) const {
  const int repeating = static_cast<int>(rounds_.size()) - period_;
  return rounds_[round < std::ssize(rounds_) ? round : repeating + ((round - repeating) % period_)];
}

BargainingBestResponse::Round BargainingBestResponse::query_opponent(
    const BargainingModel& model, const BargainingPolicy& opponent, int round) {
  const int other = 1 - seat_;
  const std::vector<int> proposers = model.proposers(round);
  Round found{.proposers = static_cast<double>(proposers.size())};
  if (std::ranges::count(proposers, other) > 0)
    found.demands = demand_distribution(opponent, {other, round});
  if (std::ranges::count(proposers, seat_) > 0)
    found.options = demand_options(model.game, opponent, other, round, steps_);
  return found;
}

// Of equally good demands the lowest is made, which gets to a deal soonest.
void BargainingBestResponse::solve_round(int round, double refusal) {
  Round& here = rounds_[round];
  here.refusal = refusal;
  double offering = here.options.empty() ? 0 : -HUGE_VAL;
  for (const auto& [demand, odds] : here.options) {
    const double value = value_of(odds, round, demand);
    if (value <= offering + tolerance_) continue;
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
  if (reply == Reply::accept) return utility_(own_share);
  return reply == Reply::quit ? outside_ : at(round).refusal;
}

double BargainingBestResponse::value_of(const ReplyDistribution& odds, int round,
                                        double demand) const {
  return expected_value(odds, {utility_(demand), at(round).refusal, outside_});
}

Reply BargainingBestResponse::best_reply(int round, double offered) const {
  const Reply no =
      may_quit_ && outside_ > at(round).refusal - tolerance_ ? Reply::quit : Reply::refuse;
  const bool good_enough =
      value_of(Reply::accept, round, offered) >= value_of(no, round, offered) - tolerance_;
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
