#include "games/bargaining/exact/credibility.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "exact/advice.hpp"
#include "exact/limits.hpp"
#include "games/bargaining/exact/best_response.hpp"

namespace alea::exact {
namespace {

constexpr double kSmallestGain = 1e-9;  // as a part of what the whole pie is worth
constexpr int kRoundsAtEachEnd = 200;   // long talks are checked only in these
constexpr std::size_t kDeviationsShown = 8;

// One seat's value at the start of each round, when both seats keep to their strategies.
class RoundValues {
 public:
  RoundValues(const BargainingModel& model, const BargainingPolicies& policies, int seat)
      : model_(model), seat_(seat) {
    const int stationary =
        std::max(policies.seats[0].stationary_from, policies.seats[1].stationary_from);
    const int rounds =
        model.game.rounds.value_or(std::min(stationary, Bargaining::kMostRounds) + model.period());
    for (int round = 0; round < rounds; ++round) outcomes_.push_back(outcome_of(policies, round));
    values_.resize(rounds + 1);
    if (!model.game.rounds) values_.back() = repeating_value();
    for (int round = rounds - 1; round >= 0; --round)
      values_[round] = value_before(round, values_[round + 1]);
  }

  // Play repeats, or has ended, after this many.
  int rounds() const { return static_cast<int>(outcomes_.size()); }
  double at_start() const { return values_[0]; }

  // By Reply, when a deal would give the seat this share.
  std::array<double, 3> of_replies(int round, double share) const {
    return {model_.game.utility[seat_](share),
            model_.refusal_value(seat_, round, values_[round + 1]), model_.outside[seat_].value()};
  }

 private:
  struct Outcome {
    double paid = 0;     // the mean payoff from deals and quitting
    double refused = 0;  // the chance of neither
  };

  Outcome outcome_of(const BargainingPolicies& policies, int round) {
    Outcome outcome;
    const std::vector<int> proposers = model_.proposers(round);
    for (const int proposer : proposers) {
      for (const auto& [demand, chance] :
           demand_distribution(policies.seats[proposer], {proposer, round})) {
        require_steps(steps_ += kStepsForADemand, {}, "set a nearer deadline in 'rounds'");
        const ReplyDistribution odds = reply_distribution(model_.game, policies.seats[1 - proposer],
                                                          {1 - proposer, round, 1 - demand});
        const double weight = chance / static_cast<double>(proposers.size());
        const double deal = model_.game.utility[seat_](proposer == seat_ ? demand : 1 - demand);
        outcome.paid += weight * expected_value(odds, {deal, 0, model_.outside[seat_].value()});
        outcome.refused += weight * odds[static_cast<std::size_t>(Reply::refuse)];
      }
    }
    return outcome;
  }

  double value_before(int round, double next) const {
    const auto [paid, refused] = outcomes_[round];
    return refused > 0 ? paid + (refused * model_.refusal_value(seat_, round, next)) : paid;
  }

  // The value v before the repeating rounds satisfies v = a + b v.
  double repeating_value() const {
    double a = 0;
    double b = 1;
    for (int round = rounds() - 1; round >= rounds() - model_.period(); --round) {
      a = value_before(round, a);
      b *= outcomes_[round].refused * model_.survival.value() * model_.game.discount[seat_];
    }
    if (b < 1 - kTie) return a / (1 - b);
    return a < 0 ? -HUGE_VAL : 0;
  }

  static constexpr double kStepsForADemand = 1000;

  const BargainingModel& model_;
  int seat_;
  double steps_ = 0;
  std::vector<Outcome> outcomes_;
  std::vector<double> values_;
};

struct Deviation {
  int seat;
  int round;
  std::string played;
  double played_value;
  std::string better;
  double better_value;
  bool is_threat = false;  // it would turn down an offer, at a loss to itself
};

// Strategies are subgame perfect if no single changed choice gains anything, in any round and after
// any offer. This is the one-shot deviation principle.
class DeviationSearch {
 public:
  DeviationSearch(const Bargaining& game, const BargainingPolicies& policies)
      : model_(game),
        policies_(policies),
        values_{{{model_, policies, 0}, {model_, policies, 1}}} {}

  int rounds() const { return values_[0].rounds(); }
  double payoff(int seat) const { return values_[seat].at_start(); }
  bool gains(int seat, double better, double played) const {
    return better > played + (kSmallestGain * model_.game.utility[seat].of_all());
  }

  std::vector<Deviation> run() {
    std::vector<Deviation> found;
    for (int round = 0; round < rounds(); ++round) {
      if (round == kRoundsAtEachEnd) round = std::max(round, rounds() - kRoundsAtEachEnd);
      for (const int proposer : model_.proposers(round)) {
        const std::vector<DemandOption> options =
            demand_options(model_.game, policies_.seats[1 - proposer], 1 - proposer, round, steps_);
        for (const auto& deviation : {better_demand(proposer, round, options),
                                      better_reply(1 - proposer, round, options)}) {
          if (deviation) found.push_back(*deviation);
        }
      }
    }
    return found;
  }

 private:
  ReplyDistribution replies(int seat, int round, double offered) const {
    return reply_distribution(model_.game, policies_.seats[seat], {seat, round, offered});
  }

  std::optional<Deviation> better_demand(int seat, int round,
                                         const std::vector<DemandOption>& options) const {
    const auto value_of = [&](const DemandOption& option) {
      return expected_value(option.odds, values_[seat].of_replies(round, option.demand));
    };
    std::vector<DemandOption> made;
    for (const Demand& demand : demand_distribution(policies_.seats[seat], {seat, round}))
      made.push_back({demand.share, replies(1 - seat, round, 1 - demand.share)});
    const DemandOption worst = std::ranges::min(made, {}, value_of);
    const DemandOption best = std::ranges::max(options, {}, value_of);
    if (!gains(seat, value_of(best), value_of(worst))) return std::nullopt;
    return Deviation{seat,
                     round,
                     fmt::format("ask {:.9g}", worst.demand),
                     value_of(worst),
                     fmt::format("ask {:.9g}", best.demand),
                     value_of(best)};
  }

  // A wrong reply costs most next to an offer at which the reply changes. Round offers are tried
  // first, since they make the plainest examples.
  std::optional<Deviation> better_reply(int seat, int round,
                                        const std::vector<DemandOption>& options) const {
    constexpr int kFinestDigits = 10;
    std::optional<Deviation> other;
    for (int digits = 2; digits <= kFinestDigits; ++digits) {
      const double parts = std::pow(10, digits);
      std::vector<double> offers;
      for (const DemandOption& option : options) {
        const double nearest = std::round((1 - option.demand) * parts);
        for (const int side : {-1, 0, 1})
          offers.push_back(std::clamp((nearest + side) / parts, 0.0, 1.0));
      }
      offers.push_back(1);
      for (const double offered : offers) {
        auto deviation = better_reply(seat, round, offered);
        if (deviation && deviation->is_threat) return deviation;
        if (!other) other = std::move(deviation);
      }
    }
    return other;
  }

  std::optional<Deviation> better_reply(int seat, int round, double offered) const {
    const std::array<double, 3> values = values_[seat].of_replies(round, offered);
    const ReplyDistribution odds = replies(seat, round, offered);
    const auto value_of = [&](Reply reply) { return values[static_cast<std::size_t>(reply)]; };
    std::vector<Reply> allowed = {Reply::accept, Reply::refuse};
    if (model_.game.may_quit[seat]) allowed.push_back(Reply::quit);
    const Reply best = std::ranges::max(allowed, {}, value_of);
    std::erase_if(allowed, [&](Reply reply) { return odds[static_cast<std::size_t>(reply)] == 0; });
    const Reply worst = std::ranges::min(allowed, {}, value_of);
    if (!gains(seat, value_of(best), value_of(worst))) return std::nullopt;
    return Deviation{seat,
                     round,
                     fmt::format("{} when offered {:.10g}", to_string(worst), offered),
                     value_of(worst),
                     to_string(best),
                     value_of(best),
                     worst == Reply::quit || best == Reply::accept};
  }

  BargainingModel model_;
  const BargainingPolicies& policies_;
  std::array<RoundValues, 2> values_;
  double steps_ = 0;
};

// A sentence for each seat that would gain by another strategy from the start.
Names gains_from_the_start(const Bargaining& game, const BargainingProfile& profile,
                           const DeviationSearch& search) {
  Names gains;
  for (const int seat : {0, 1}) {
    const double best = BargainingBestResponse(game, seat, profile.seats[1 - seat]).value();
    if (!search.gains(seat, best, search.payoff(seat))) continue;
    gains.push_back(fmt::format("seat {} gets {:.9g} and could get {:.9g}", seat + 1,
                                search.payoff(seat), best));
  }
  return gains;
}

std::string verdict_on(const Names& gains, const std::vector<Deviation>& deviations) {
  if (!gains.empty())
    return fmt::format("These strategies are not a Nash equilibrium: {}.", join(gains, ", and "));
  if (deviations.empty()) {
    return "These strategies are a subgame-perfect equilibrium: in no round, and after no offer, "
           "does a seat gain by another choice.";
  }
  return "These strategies are a Nash equilibrium, since neither seat gains by another strategy "
         "from the start. They are not subgame perfect.";
}

}  // namespace

Section credibility(const Bargaining& game, const BargainingProfile& profile) {
  DeviationSearch search(game, profile);
  const std::vector<Deviation> deviations = search.run();
  Section section{.title = kCredibilityTitle,
                  .text = verdict_on(gains_from_the_start(game, profile, search), deviations)};
  if (search.rounds() > 2 * kRoundsAtEachEnd) {
    add_sentence(section,
                 fmt::format("Single choices were checked only in the first {0} and the last "
                             "{0} of {1} rounds.",
                             kRoundsAtEachEnd, with_commas(search.rounds())));
  }
  if (deviations.empty()) return section;

  const auto threat = std::ranges::find_if(deviations, &Deviation::is_threat);
  if (threat != deviations.end()) {
    add_sentence(section,
                 fmt::format("In round {}, seat {}'s threat to {} is not credible: it would "
                             "do better to {}.",
                             threat->round + 1, threat->seat + 1, threat->played, threat->better));
  }
  add_sentence(section,
               "The table gives the first choices that a seat would gain by changing, in payoffs "
               "of that round, if both then played on as before.");
  section.columns = {"round", "seat", "it would", "payoff", "better", "payoff then", "gain"};
  for (const Deviation& each : deviations) {
    if (section.rows.size() == kDeviationsShown) break;
    section.rows.push_back({each.round + 1.0, each.seat + 1.0, each.played,
                            payoff_cell(each.played_value), each.better, each.better_value,
                            payoff_cell(each.better_value - each.played_value)});
  }
  return section;
}

}  // namespace alea::exact
