#include "alea/exact/games/bargaining/talks.hpp"

#include <algorithm>
#include <cmath>

#include "alea/exact/limits.hpp"

namespace alea::exact {
namespace {

// Talks are followed until the chance that they are still on is a hundredth of this.
constexpr double kTail = 1e-16;
constexpr double kStepsForAReply = 100;

using Values = std::array<Number, Bargaining::kSecondShare + 1>;  // by variable

// Sums over the ways in which talks end. Squares are taken about the first way's values, so that a
// variable that never varies has no variance at all.
class Endings {
 public:
  explicit Endings(std::span<const Variable> variables) : variables_(variables) {
    for (const Variable& variable : variables) {
      laws_.push_back({.histogram = std::vector<Number>(variable.bins + 1)});
    }
  }

  void add(const Number& chance, const Values& values) {
    if (chance.is_zero()) return;
    if (!origin_) origin_ = values;
    const auto offset = [&](std::size_t v) { return values[v].value() - (*origin_)[v].value(); };
    for (std::size_t v = 0; v < values.size(); ++v) {
      laws_[v].mean += chance * values[v];
      laws_[v].histogram[variables_[v].bin(std::llround(values[v].value()))] += chance;
      offsets_[v] += chance.value() * offset(v);
      laws_[v].variance += chance.value() * offset(v) * offset(v);
      laws_[v].covariance += chance.value() * offset(v) * offset(variables_[v].per.value_or(0));
    }
  }

  std::vector<Law> laws() const {
    std::vector<Law> laws = laws_;
    for (std::size_t v = 0; v < laws.size(); ++v) {
      laws[v].variance -= offsets_[v] * offsets_[v];
      laws[v].covariance -= offsets_[v] * offsets_[variables_[v].per.value_or(0)];
    }
    return laws;
  }

 private:
  std::span<const Variable> variables_;
  std::vector<Law> laws_;
  std::optional<Values> origin_;
  std::array<double, std::tuple_size_v<Values>> offsets_{};
};

class Follower {
 public:
  Follower(const Bargaining& game, const Negotiation& negotiation,
           std::span<const Variable> variables, const Effort& effort, int first_round)
      : economy_(game),
        negotiation_(negotiation),
        effort_(effort),
        endings_(variables),
        round_(first_round),
        alive_(Number::one(effort.fractions)),
        worth_{alive_, alive_} {}

  Talks run() {
    const int steady =
        std::max({round_, negotiation_.seats[0].steady_from, negotiation_.seats[1].steady_from});
    int rounds_stuck = 0;
    for (; alive_.value() > kTail / 100; ++round_) {
      any_ended_ = false;
      play_round();
      rounds_stuck = any_ended_ || round_ < steady ? 0 : rounds_stuck + 1;
      if (!economy_.game.rounds && rounds_stuck == economy_.period())
        return {{endings_.laws()}, true};
    }
    return {{endings_.laws(), std::max(negotiation_.tolerance, alive_.is_zero() ? 0 : kTail)}};
  }

 private:
  void play_round() {
    const std::vector<int> proposers = economy_.proposers(round_);
    Number refused;
    for (const int proposer : proposers) {
      EveryCourse luck;
      do {
        const double demand = negotiation_.seats[proposer].offer({proposer, round_}, luck);
        const Number chance = alive_ / (std::ssize(proposers) * std::llround(luck.one_in()));
        refused += answer(proposer, demand, chance);
      } while (luck.next());
    }
    const bool last = economy_.is_last(round_);
    end_with_no_deal(last ? refused : refused * economy_.breakdown);
    alive_ = last ? Number() : refused * economy_.survival;
    for (const int seat : {0, 1}) worth_[seat] = worth_[seat] * economy_.discount[seat];
  }

  // Ends the talks that the reply ends, and returns the chance of a plain refusal.
  Number answer(int proposer, double demand, const Number& offered) {
    const int responder = 1 - proposer;
    std::array<Number, 3> replies;
    EveryCourse luck;
    do {
      Reply reply = negotiation_.seats[responder].respond({responder, round_, 1 - demand}, luck);
      if (reply == Reply::quit && !economy_.game.may_quit[responder]) reply = Reply::refuse;
      replies[static_cast<std::size_t>(reply)] += offered / std::llround(luck.one_in());
      steps_ += kStepsForAReply;
    } while (luck.next());
    require_steps(steps_, effort_, "set a deadline in 'rounds', or raise 'breakdown'");

    const auto& [accepts, refuses, quits] = replies;
    if (!accepts.is_zero()) {
      Pair shares;
      shares[proposer] = negotiation_.exact_demand[proposer](round_, demand);
      shares[responder] = economy_.one - shares[proposer];
      end(accepts, {economy_.utility(0, shares[0]), economy_.utility(1, shares[1])}, shares[0]);
    }
    end_with_no_deal(quits);
    return refuses;
  }

  void end_with_no_deal(const Number& chance) { end(chance, economy_.outside, std::nullopt); }

  void end(const Number& chance, const Pair& utilities, const std::optional<Number>& first_share) {
    if (chance.is_zero()) return;
    any_ended_ = true;
    Values values;
    values[Bargaining::kFirstPayoff] = worth_[0] * utilities[0];
    values[Bargaining::kSecondPayoff] = worth_[1] * utilities[1];
    values[Bargaining::kAgreed] = first_share ? economy_.one : Number();
    values[Bargaining::kRounds] = Number::one(chance.is_fraction()) * (round_ + 1);
    values[Bargaining::kFirstShare] = first_share.value_or(Number());
    values[Bargaining::kSecondShare] = first_share ? economy_.one - *first_share : Number();
    endings_.add(chance, values);
  }

  Economy economy_;
  const Negotiation& negotiation_;
  const Effort& effort_;
  Endings endings_;
  int round_;
  Number alive_;
  Pair worth_;  // of a payoff in this round, in the first round's terms
  bool any_ended_ = false;
  double steps_ = 0;
};

}  // namespace

Talks follow_talks(const Bargaining& game, const Negotiation& negotiation,
                   std::span<const Variable> variables, const Effort& effort, int first_round) {
  return Follower(game, negotiation, variables, effort, first_round).run();
}

}  // namespace alea::exact
