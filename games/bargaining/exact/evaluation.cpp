#include "games/bargaining/exact/evaluation.hpp"

#include <algorithm>
#include <cmath>

#include "exact/chances.hpp"
#include "exact/limits.hpp"

namespace alea::exact {
namespace {

// Evaluation stops when the chance that the talks are still going on falls to kTail / 100.
constexpr double kTail = 1e-16;
constexpr double kStepsForAReply = 100;

using Values = std::array<Number, Bargaining::kSecondShare + 1>;  // by variable

// Accumulates moments over the terminal outcomes. Values are shifted by those of the first outcome,
// so that a constant variable has a variance of exactly 0.
class TerminalMoments {
 public:
  explicit TerminalMoments(std::span<const Variable> variables) : variables_(variables) {
    for (const Variable& variable : variables) {
      distributions_.push_back({.histogram = std::vector<Number>(variable.bins + 1)});
    }
  }

  void add(const Number& chance, const Values& values) {
    if (chance.is_zero()) return;
    if (!origin_) origin_ = values;
    const auto offset = [&](std::size_t v) { return values[v].value() - (*origin_)[v].value(); };
    for (std::size_t v = 0; v < values.size(); ++v) {
      distributions_[v].mean += chance * values[v];
      distributions_[v].histogram[variables_[v].bin(std::llround(values[v].value()))] += chance;
      offsets_[v] += chance.value() * offset(v);
      distributions_[v].variance += chance.value() * offset(v) * offset(v);
      distributions_[v].covariance +=
          chance.value() * offset(v) * offset(variables_[v].per.value_or(0));
    }
  }

  std::vector<Distribution> distributions() const {
    std::vector<Distribution> distributions = distributions_;
    for (std::size_t v = 0; v < distributions.size(); ++v) {
      distributions[v].variance -= offsets_[v] * offsets_[v];
      distributions[v].covariance -= offsets_[v] * offsets_[variables_[v].per.value_or(0)];
    }
    return distributions;
  }

 private:
  std::span<const Variable> variables_;
  std::vector<Distribution> distributions_;
  std::optional<Values> origin_;
  std::array<double, std::tuple_size_v<Values>> offsets_{};
};

class ProfileEvaluator {
 public:
  ProfileEvaluator(const Bargaining& game, const BargainingProfile& profile,
                   std::span<const Variable> variables, const Effort& effort, int first_round)
      : model_(game),
        profile_(profile),
        effort_(effort),
        moments_(variables),
        round_(first_round),
        alive_(Number::one(effort.fractions)),
        discount_{alive_, alive_} {}

  // Is told of each way that the talks end.
  std::function<void(const Number& chance, const Values& values)> watch;

  double chance_of_going_on() const { return alive_.value(); }

  ProfileEvaluation run() {
    const int stationary =
        std::max({round_, profile_.seats[0].stationary_from, profile_.seats[1].stationary_from});
    int rounds_stuck = 0;
    for (; alive_.value() > kTail / 100; ++round_) {
      any_ended_ = false;
      play_round();
      rounds_stuck = any_ended_ || round_ < stationary ? 0 : rounds_stuck + 1;
      if (!model_.game.rounds && rounds_stuck == model_.period()) return endless();
    }
    return {{moments_.distributions(), std::max(profile_.tolerance, alive_.is_zero() ? 0 : kTail)}};
  }

 private:
  // Talks that never end cost each seat its delay for ever.
  ProfileEvaluation endless() const {
    ProfileEvaluation evaluation{{moments_.distributions()}, true};
    for (const int seat : {0, 1}) {
      evaluation.distributions.of[Bargaining::kFirstPayoff + seat].mean +=
          alive_ * (Number() - model_.delay_cost[seat]) /
          Number::floating(1 - model_.game.discount[seat]);
    }
    return evaluation;
  }

  void play_round() {
    const std::vector<int> proposers = model_.proposers(round_);
    Number refused;
    for (const int proposer : proposers) {
      EnumeratingRng rng;
      do {
        const double demand = profile_.seats[proposer].offer({proposer, round_}, rng);
        const Number chance = share_of(alive_ / std::ssize(proposers), rng);
        refused += answer(proposer, demand, chance);
      } while (rng.next());
    }
    const bool last = model_.is_last(round_);
    end_with_no_deal(last ? refused : refused * model_.breakdown);
    alive_ = last ? Number() : refused * model_.survival;
    for (const int seat : {0, 1}) {
      costs_[seat] += discount_[seat] * model_.delay_cost[seat];
      discount_[seat] = discount_[seat] * model_.discount[seat];
    }
  }

  // Records the replies that end the talks. Returns the chance of a refusal with no quitting.
  Number answer(int proposer, double demand, const Number& offered) {
    const int responder = 1 - proposer;
    std::array<Number, 3> replies;
    EnumeratingRng rng;
    do {
      Reply reply = profile_.seats[responder].respond({responder, round_, 1 - demand}, rng);
      if (reply == Reply::quit && !model_.game.may_quit[responder]) reply = Reply::refuse;
      replies[static_cast<std::size_t>(reply)] += share_of(offered, rng);
      steps_ += kStepsForAReply;
    } while (rng.next());
    require_steps(steps_, effort_, "set a deadline in 'rounds', or raise 'breakdown'");

    const auto& [accepts, refuses, quits] = replies;
    if (!accepts.is_zero()) {
      Pair shares;
      shares[proposer] = profile_.exact_demand[proposer](round_, demand);
      shares[responder] = model_.one - shares[proposer];
      end(accepts, {model_.utility(0, shares[0]), model_.utility(1, shares[1])}, shares[0]);
    }
    end_with_no_deal(quits);
    return refuses;
  }

  void end_with_no_deal(const Number& chance) { end(chance, model_.outside, std::nullopt); }

  void end(const Number& chance, const Pair& utilities, const std::optional<Number>& first_share) {
    if (chance.is_zero()) return;
    any_ended_ = true;
    Values values;
    values[Bargaining::kFirstPayoff] = (discount_[0] * utilities[0]) - costs_[0];
    values[Bargaining::kSecondPayoff] = (discount_[1] * utilities[1]) - costs_[1];
    values[Bargaining::kAgreed] = first_share ? model_.one : Number();
    values[Bargaining::kRounds] = Number::one(chance.is_fraction()) * (round_ + 1);
    values[Bargaining::kFirstShare] = first_share.value_or(Number());
    values[Bargaining::kSecondShare] = first_share ? model_.one - *first_share : Number();
    moments_.add(chance, values);
    if (watch) watch(chance, values);
  }

  BargainingModel model_;
  const BargainingProfile& profile_;
  const Effort& effort_;
  TerminalMoments moments_;
  int round_;
  Number alive_;
  Pair discount_;  // from this round back to the first
  Pair costs_;     // of the delay so far
  bool any_ended_ = false;
  double steps_ = 0;
};

}  // namespace

ProfileEvaluation evaluate_profile(const Bargaining& game, const BargainingProfile& profile,
                                   std::span<const Variable> variables, const Effort& effort,
                                   int first_round) {
  return ProfileEvaluator(game, profile, variables, effort, first_round).run();
}

JointDistribution outcomes_of(const Bargaining& game, const BargainingProfile& profile,
                              std::span<const Variable> variables, const Effort& effort) {
  JointDistribution all{.tolerance = profile.tolerance};
  ProfileEvaluator evaluator(game, profile, variables, effort, 0);
  evaluator.watch = [&](const Number& chance, const Values& values) {
    std::array<std::int64_t, std::tuple_size_v<Values>> units{};
    for (std::size_t v = 0; v < units.size(); ++v)
      units[v] = std::llround(values[v].value() / variables[v].unit);
    all.add(units, chance);
  };
  evaluator.run();
  all.missing = evaluator.chance_of_going_on();
  return all;
}

}  // namespace alea::exact
