#include "alea/exact/games/bargaining/response.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "alea/exact/limits.hpp"

namespace alea::exact {
namespace {

// A policy is a black box, so its replies are sampled at this many shares, and each change between
// two of them is found by bisection.
constexpr int kSharesSampled = 200;
constexpr double kFinestShare = 1e-13;
constexpr double kSameWorth = 1e-11;
constexpr double kWorthless = 1e-15;
constexpr int kMostRepeats = 1'000'000;
constexpr double kStepsToAskAPolicy = 1000;
constexpr const char* kResponseCure = "set a nearer deadline in 'rounds', or lower 'discount'";

// The rounds after which nothing is left of a payoff, or else nothing changes any more.
int rounds_that_matter(const Economy& economy, int seat, const Negotiator& opponent) {
  const double kept = economy.game.discount[seat] * economy.survival.value();
  const double fading = kept < 1 ? std::ceil(std::log(kWorthless) / std::log(kept)) : HUGE_VAL;
  const int changing = economy.game.rounds.value_or(opponent.steady_from);
  const int rounds = static_cast<int>(std::min<double>(changing, fading)) + economy.period();
  return std::min(rounds, economy.game.rounds.value_or(rounds));
}

}  // namespace

ReplyOdds reply_odds(const Bargaining& game, const Negotiator& responder,
                     const ReplySituation& at) {
  ReplyOdds odds{};
  EveryCourse luck;
  do {
    Reply reply = responder.respond(at, luck);
    if (reply == Reply::quit && !game.may_quit[at.seat]) reply = Reply::refuse;
    odds[static_cast<std::size_t>(reply)] += 1 / luck.one_in();
  } while (luck.next());
  return odds;
}

std::vector<Demand> demand_odds(const Negotiator& proposer, const OfferSituation& at) {
  std::vector<Demand> demands;
  EveryCourse luck;
  do {
    const double share = proposer.offer(at, luck);
    demands.push_back({share, 1 / luck.one_in()});
  } while (luck.next());
  return demands;
}

Response::Response(const Bargaining& game, int seat, const Negotiator& opponent)
    : seat_(seat), exponent_(game.utility_exponent[seat]), may_quit_(game.may_quit[seat]) {
  const Economy economy(game);
  outside_ = economy.outside[seat].value();
  period_ = economy.period();
  const int rounds = rounds_that_matter(economy, seat, opponent);
  require_steps(kStepsToAskAPolicy * kSharesSampled * rounds / period_, {}, kResponseCure);
  for (int round = 0; round < rounds; ++round) rounds_.push_back(survey(economy, opponent, round));

  const auto solve_back_to = [&](int first) {
    for (int round = rounds - 1; round >= first; --round) {
      const double later = economy.is_last(round) ? 0 : game.discount[seat] * at(round + 1).worth;
      solve_round(round, economy.is_last(round)
                             ? outside_
                             : std::lerp(later, outside_, economy.breakdown.value()));
    }
  };
  // The worth of the rounds that repeat rises from zero to its limit.
  for (int repeat = 0; repeat < kMostRepeats / period_ && game.rounds != rounds; ++repeat) {
    const double before = rounds_[rounds - period_].worth;
    solve_back_to(rounds - period_);
    if (rounds_[rounds - period_].worth - before < kWorthless) break;
  }
  solve_back_to(0);
}

const Response::Round& Response::at(int round) const {
  const int repeating = static_cast<int>(rounds_.size()) - period_;
  return rounds_[round < std::ssize(rounds_) ? round : repeating + ((round - repeating) % period_)];
}

// Of a run of demands that get the same replies, only the highest can be best.
Response::Round Response::survey(const Economy& economy, const Negotiator& opponent, int round) {
  const int other = 1 - seat_;
  const std::vector<int> proposers = economy.proposers(round);
  Round found{.proposers = static_cast<double>(proposers.size())};
  if (std::ranges::count(proposers, other) > 0)
    found.demands = demand_odds(opponent, {other, round});
  if (std::ranges::count(proposers, seat_) == 0) return found;

  const auto option = [&](double demand) {
    require_steps(steps_ += kStepsToAskAPolicy, {}, kResponseCure);
    return Option{demand, reply_odds(economy.game, opponent, {other, round, 1 - demand})};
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
void Response::solve_round(int round, double refusal) {
  Round& here = rounds_[round];
  here.refusal = refusal;
  double offering = here.options.empty() ? 0 : -1;
  for (const auto& [demand, odds] : here.options) {
    const double worth = worth_of(odds, round, demand);
    if (worth <= offering + kSameWorth) continue;
    offering = worth;
    here.demand = demand;
  }
  double responding = 0;
  for (const auto& [share, chance] : here.demands) {
    responding += chance * worth_of(best_reply(round, 1 - share), round, 1 - share);
  }
  here.worth = (offering + responding) / here.proposers;
}

double Response::worth_of(Reply reply, int round, double own_share) const {
  if (reply == Reply::accept) return std::pow(own_share, exponent_);
  return reply == Reply::quit ? outside_ : at(round).refusal;
}

double Response::worth_of(const ReplyOdds& odds, int round, double demand) const {
  double worth = 0;
  for (const Reply reply : {Reply::accept, Reply::refuse, Reply::quit}) {
    worth += odds[static_cast<std::size_t>(reply)] * worth_of(reply, round, demand);
  }
  return worth;
}

Reply Response::best_reply(int round, double offered) const {
  const Reply no =
      may_quit_ && outside_ > at(round).refusal - kSameWorth ? Reply::quit : Reply::refuse;
  const bool good_enough =
      worth_of(Reply::accept, round, offered) >= worth_of(no, round, offered) - kSameWorth;
  return good_enough ? Reply::accept : no;
}

Response response_from(int round, Bargaining game, int seat, const Negotiator& opponent) {
  if (game.rounds) *game.rounds -= round;
  if (!game.order.empty())
    std::ranges::rotate(game.order, game.order.begin() + (round % std::ssize(game.order)));
  const auto later = [round](const auto& policy) {
    return [round, policy](auto at, Luck& luck) {
      at.round += round;
      return policy(at, luck);
    };
  };
  return {
      game,
      seat,
      {later(opponent.offer), later(opponent.respond), std::max(0, opponent.steady_from - round)}};
}

Negotiator negotiator_of(const std::shared_ptr<const Response>& response, int steady_from) {
  return {[response](const OfferSituation& at, Luck&) { return response->best_demand(at.round); },
          [response](const ReplySituation& at, Luck&) {
            return response->best_reply(at.round, at.offered);
          },
          steady_from};
}

}  // namespace alea::exact
