// Ranks the actions in one round by their values.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <set>

#include "core/explanation.hpp"
#include "exact/advice.hpp"
#include "exact/mistakes.hpp"
#include "games/bargaining/exact/best_response.hpp"
#include "games/bargaining/exact/evaluation.hpp"
#include "games/bargaining/exact/exact.hpp"

namespace alea::exact {
namespace {

constexpr int kDemandsTried = 20;

// An action, with the chances of the replies that then settle the round.
struct BargainingAction {
  std::string name;
  double share;  // the mover's, if there is a deal
  ReplyDistribution replies;
  double chance;  // that the strategy makes it
};

// The value of an action in one round, when both seats follow their policies afterwards.
// An action is given as the seat's share if there is a deal, and the distribution of the reply.
// Payoffs are discounted to this round.
class BargainingActionValues {
 public:
  BargainingActionValues(const Bargaining& game, const BargainingProfile& profile, int seat,
                         int round, Metric metric)
      : model_(game),
        seat_(seat),
        round_(round),
        metric_(std::move(metric)),
        refusal_(ending(std::nullopt)) {
    if (model_.is_last(round)) return;
    const Measures measures =
        Measures{.variables = game.measures().variables, .metrics = {metric_}}.settled();
    const ProfileEvaluation evaluation =
        evaluate_profile(game, profile, measures.variables, {}, round + 1);
    endless_ = evaluation.endless;

    Means later{};
    for (std::size_t v = 0; v < kChance; ++v)
      later[v] = evaluation.distributions.of[v].mean.value();
    for (const int each : {0, 1}) {
      double& payoff = later[Bargaining::kFirstPayoff + each];
      payoff = (payoff * game.discount[each]) - game.delay_cost[each];
    }
    const std::vector<Number>& chances = evaluation.distributions.of[metric_.variable].histogram;
    for (std::size_t bin = 0; bin < chances.size(); ++bin)
      later[kChance] += metric_.counts(bin) ? chances[bin].value() : 0;
    const double ends = model_.breakdown.value();
    for (std::size_t v = 0; v < later.size(); ++v)
      refusal_[v] = ends == 0 ? later[v] : std::lerp(later[v], refusal_[v], ends);
  }

  double payoff(double share, const ReplyDistribution& replies) const {
    return after(share, replies)[Bargaining::kFirstPayoff + seat_];
  }

  Cell in_metric(double share, const ReplyDistribution& replies) const {
    const bool goes_on = replies[static_cast<std::size_t>(Reply::refuse)] > 0;
    if (metric_.variable == Bargaining::kRounds && endless_ && goes_on) return "may never end";
    const Means means = after(share, replies);
    if (metric_.kind == MetricKind::chance) return means[kChance];
    const double per = metric_.kind == MetricKind::ratio ? means[Bargaining::kAgreed] : 1;
    if (per == 0) return "no deal";
    return payoff_cell(metric_.offset + (metric_.scale * means[metric_.variable] / per));
  }

  // Whether the talks may go on for ever after a refusal.
  bool may_never_end() const { return endless_; }

 private:
  // The mean of each variable, and then the metric's chance if it is one.
  static constexpr std::size_t kChance = Bargaining::kSecondShare + 1;
  using Means = std::array<double, kChance + 1>;

  Means ending(std::optional<double> share) const {
    Means means{};
    for (const int each : {0, 1}) {
      const double own = each == seat_ ? share.value_or(0) : 1 - share.value_or(1);
      means[Bargaining::kFirstShare + each] = own;
      means[Bargaining::kFirstPayoff + each] =
          (share ? model_.utility(each, Number::floating(own)) : model_.outside[each]).value();
    }
    means[Bargaining::kAgreed] = share ? 1 : 0;
    means[Bargaining::kRounds] = round_ + 1;
    means[kChance] = metric_.counts(static_cast<std::size_t>(means[metric_.variable])) ? 1 : 0;
    return means;
  }

  Means after(double share, const ReplyDistribution& replies) const {
    const Means deal = ending(share);
    const Means no_deal = ending(std::nullopt);
    Means means{};
    for (std::size_t v = 0; v < means.size(); ++v)
      means[v] = expected_value(replies, {deal[v], refusal_[v], no_deal[v]});
    return means;
  }

  BargainingModel model_;
  int seat_;
  int round_;
  Metric metric_;
  Means refusal_;
  bool endless_ = false;
};

std::vector<BargainingAction> replies_to(double offered, const Bargaining& game,
                                         const BargainingPolicy& own, int seat, int round) {
  const ReplyDistribution odds = reply_distribution(game, own, {seat, round, offered});
  std::vector<BargainingAction> actions;
  for (const Reply reply : {Reply::accept, Reply::refuse, Reply::quit}) {
    if (reply == Reply::quit && !game.may_quit[seat]) continue;
    const auto place = static_cast<std::size_t>(reply);
    actions.push_back({to_string(reply), offered, {}, odds[place]});
    actions.back().replies[place] = 1;
  }
  return actions;
}

// Evenly spaced demands, the strategy's own, and the most that the other seat would accept.
std::vector<BargainingAction> demands_in(const Bargaining& game, const BargainingPolicies& policies,
                                         int seat, int round) {
  const BargainingPolicy& other = policies.seats[1 - seat];
  std::map<double, double> own;
  for (const Demand& demand : demand_distribution(policies.seats[seat], {seat, round}))
    own[demand.share] += demand.chance;
  std::set<double> all;
  for (const auto& [demand, chance] : own) all.insert(demand);
  const auto add = [&](double demand) {
    const auto same = [&](double known) { return std::abs(known - demand) < 2 * kDigit; };
    if (std::ranges::none_of(all, same)) all.insert(demand);
  };
  for (int i = 0; i <= kDemandsTried; ++i) add(i / double{kDemandsTried});
  add(std::max(0.0, 1 - threshold_of(other, 1 - seat, round) - kDigit));

  std::vector<BargainingAction> actions;
  actions.reserve(all.size());
  for (const double demand : all) {
    actions.push_back({fmt::format("ask {:.6g}", demand), demand,
                       reply_distribution(game, other, {1 - seat, round, 1 - demand}),
                       own[demand]});
  }
  return actions;
}

int seat_to_move(const BargainingModel& model, const Settings& at, int round) {
  if (model.game.rounds.value_or(round + 1) <= round) {
    at.refuse("round", fmt::format("'round' must be from 1 to {}; found {}",
                                   model.game.rounds.value_or(0), round + 1));
  }
  if (at.has("rounds") && model.game.rounds != at.whole("rounds")) {
    at.refuse("rounds", fmt::format("the rules have another deadline; change it with --set "
                                    "rules.rounds={}",
                                    at.whole("rounds")));
  }
  const std::vector<int> proposers = model.proposers(round);
  if (proposers.size() > 1) {
    if (!at.has("seat")) at.refuse("seat", "a coin decides who offers; give the 'seat' to choose");
    return at.whole("seat") - 1;
  }
  const int seat = at.has("offered") ? 1 - proposers[0] : proposers[0];
  if (at.has("seat") && at.whole("seat") != seat + 1) {
    at.refuse("seat",
              fmt::format("seat {} offers in round {}; give 'offered' only for the other seat",
                          proposers[0] + 1, round + 1));
  }
  return seat;
}

}  // namespace

Explanation advise(const Bargaining& game, const Setup& setup, const BargainingProfile& profile,
                   const Settings& at, const Objective& objective) {
  const int round = at.whole("round") - 1;
  const int seat = seat_to_move(BargainingModel(game), at, round);
  const bool responds = at.has("offered");
  std::vector<BargainingAction> actions =
      responds ? replies_to(at.real("offered"), game, profile.seats[seat], seat, round)
               : demands_in(game, profile, seat, round);
  const BargainingActionValues values(game, profile, seat, round, objective.metric);
  const auto payoff_of = [&](const BargainingAction& action) {
    return values.payoff(action.share, action.replies);
  };
  std::ranges::stable_sort(actions, std::greater(), [&](const BargainingAction& action) {
    return rounded(payoff_of(action));
  });
  const auto for_each_action = [&](const auto& value_of) {
    std::vector<Cell> cells(actions.size());
    std::ranges::transform(actions, cells.begin(), value_of);
    return cells;
  };

  Section section{
      .title = fmt::format(
          "Seat {} in round {}, {}", seat + 1, round + 1,
          responds ? fmt::format("offered {:.6g}", at.real("offered")) : "about to offer"),
      .text = fmt::format("Payoffs are in this round's terms. The payoff is seat {0}'s, with both "
                          "strategies playing on as they do, and then with seat {0}'s best play "
                          "against {1}.",
                          seat + 1, setup.players[1 - seat].name),
      .columns = {"move", "payoff", setup.players[seat].name + " plays it"}};
  if (values.may_never_end())
    add_sentence(section,
                 game.delay_cost[seat] == 0
                     ? "After a refusal the talks may never end, which pays nothing."
                     : "After a refusal the talks may never end, and each round has its cost.");
  for (const BargainingAction& action : actions)
    section.rows.push_back(
        {action.name, payoff_cell(payoff_of(action)), probability_cell(action.chance)});

  const OptionValues best = [&] {
    const BargainingBestResponse response =
        best_response_from(round, game, seat, profile.seats[1 - seat]);
    return for_each_action([&](const BargainingAction& action) {
      return payoff_cell(response.value_of(action.replies, 0, action.share));
    });
  };
  add_best_play(section, "payoff", best);
  if (objective.is_default) return {section};
  Objective for_mover = objective;  // the seats are not opposed
  for_mover.seat = seat;
  add_objective(section, for_mover, seat,
                is_own_payoff(objective, seat) ? best : BestValues(kOnlyOwnPayoff), [&] {
                  return for_each_action([&](const BargainingAction& action) {
                    return values.in_metric(action.share, action.replies);
                  });
                });
  return {section};
}

}  // namespace alea::exact
