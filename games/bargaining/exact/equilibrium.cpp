#include "games/bargaining/exact/equilibrium.hpp"

#include <boost/math/tools/toms748_solve.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "games/bargaining/exact/axioms.hpp"

namespace alea::exact {
namespace {

constexpr double kRounding = 4e-16;  // of one round's arithmetic
constexpr double kIndifferent = 1e-13;
constexpr double kDistinct = 1e-4;  // two equilibria are at least this far apart
constexpr int kRoundsIterated = 20'000;

Number power_of(const Number& base, double exponent) {
  if (exponent == 1 || base.is_zero()) return base;
  return Number::floating(std::pow(std::max(0.0, base.value()), exponent));
}

bool is_preferred(const Number& a, const Number& b) {
  const Number margin = a - b;
  return margin.value() > (margin.is_fraction() ? 0 : kIndifferent * a.value());
}

Pair floating(double first, double second) {
  return {Number::floating(first), Number::floating(second)};
}

double distance(const Pair& a, const Pair& b) {
  return std::max(std::abs(a[0].value() - b[0].value()), std::abs(a[1].value() - b[1].value()));
}

// Backward induction over a run of rounds. It maps the continuation payoffs after the last of them
// to the payoffs before the first. Payoffs are discounted to their own round, and in units of what
// the whole pie is worth to the seat, so they lie in 0..1.
class Induction {
 public:
  explicit Induction(const Bargaining& game) : model_(game) {
    for (const int seat : {0, 1}) {
      const Utility& utility = game.utility[seat];
      outside_[seat] = model_.outside[seat] / model_.pie[seat];
      cost_[seat] = model_.delay_cost[seat] / model_.pie[seat];
      if (!utility.exponent()) roughness_ += utility.rounding() / utility.of_all() / kRounding;
    }
  }

  // How many times coarser the arithmetic is than with powers as the utilities.
  double roughness() const { return roughness_; }

  int length() const { return model_.game.rounds.value_or(model_.period()); }

  Pair operator()(Pair continuation, Equilibrium* record = nullptr) const {
    for (int round = length() - 1; round >= 0; --round) {
      const Pair refused = model_.is_last(round) ? outside_ : after_refusal(continuation);
      const std::vector<int> proposers = model_.proposers(round);
      continuation = {};
      for (const int proposer : proposers) {
        const auto [terms, payoffs] = stage(proposer, refused);
        for (const int seat : {0, 1}) continuation[seat] += payoffs[seat] / std::ssize(proposers);
        if (record != nullptr) record->rounds[round][proposer] = terms;
      }
    }
    return continuation;
  }

 private:
  Pair after_refusal(const Pair& continuation) const {
    Pair payoffs;
    for (const int seat : {0, 1}) {
      payoffs[seat] =
          (model_.breakdown * outside_[seat]) +
          (model_.survival * ((model_.discount[seat] * continuation[seat]) - cost_[seat]));
    }
    return payoffs;
  }

  // The proposer offers just enough, unless a refusal suits it better: then it asks for everything.
  std::pair<Terms, Pair> stage(int proposer, const Pair& refused) const {
    const int responder = 1 - proposer;
    const bool quits =
        model_.game.may_quit[responder] && is_preferred(outside_[responder], refused[responder]);
    Pair payoffs = quits ? outside_ : refused;
    if (payoffs[responder].value() < 0) payoffs[responder] = {};  // it accepts even nothing
    const Number threshold =
        model_.share_with_utility(responder, payoffs[responder] * model_.pie[responder]);
    const Number rest = model_.one - threshold;
    const Number deal = model_.utility(proposer, rest) / model_.pie[proposer];
    if (is_preferred(payoffs[proposer], deal)) return {{model_.one, threshold, quits}, payoffs};
    payoffs[proposer] = deal;
    return {{rest, threshold, quits}, payoffs};
  }

  BargainingModel model_;
  Pair outside_;
  Pair cost_;
  double roughness_ = 1;
};

// A fixed point of the induction, by nested bisection, whose speed does not depend on the discount
// factors. `lean` picks the end of the interval that rounding leaves open: -1 low, 1 high.
Pair stationary_payoffs(const Induction& induce, int lean) {
  const double slack = -lean * kRounding * induce.roughness() * induce.length();
  const auto first_given = [&](double second) {
    return bisect(0, 1, [&](double first) {
      return induce(floating(first, second))[0].value() - first > slack;
    });
  };
  const double second = bisect(0, 1, [&](double value) {
    return induce(floating(first_given(value), value))[1].value() - value > -slack;
  });
  return floating(first_given(second), second);
}

bool is_stationary(const Induction& induce, const Pair& payoffs) {
  return distance(induce(payoffs), payoffs) < kIndifferent * induce.roughness();
}

// A distant deadline that pays each seat all or nothing can sustain a different equilibrium.
std::vector<Pair> limits_of_long_deadlines(const Induction& induce) {
  std::vector<Pair> limits;
  for (Pair payoffs : {floating(0, 0), floating(0, 1), floating(1, 0), floating(1, 1)}) {
    for (int rounds = 0; rounds < kRoundsIterated; rounds += induce.length()) {
      if (is_stationary(induce, payoffs)) {
        limits.push_back(payoffs);
        break;
      }
      payoffs = induce(payoffs);
    }
  }
  return limits;
}

// With linear utilities the induction is linear near the solution, so three exact probes give its
// equations. The fractions are used only if they prove stationary.
std::optional<Pair> as_fractions(const Induction& induce, const Pair& near) {
  const auto rounded = [](const Number& x) {
    return Number::decimal(std::round(x.value() * 1e12) / 1e12);
  };
  Pair base = {rounded(near[0]), rounded(near[1])};
  const auto residual = [&](const Pair& at) {
    const Pair next = induce(at);
    return Pair{next[0] - at[0], next[1] - at[1]};
  };
  const auto exactly_zero = [](const Number& x) { return x.is_fraction() && x.is_zero(); };
  const Pair at_base = residual(base);
  if (std::ranges::all_of(at_base, exactly_zero)) return base;
  std::array<Pair, 2> slopes;  // [moved][seen]
  for (const int moved : {0, 1}) {
    const Number step = Number::decimal(base[moved].value() < 0.5 ? 1e-9 : -1e-9);
    Pair probe = base;
    probe[moved] += step;
    const Pair there = residual(probe);
    slopes[moved] = {(there[0] - at_base[0]) / step, (there[1] - at_base[1]) / step};
  }
  const Number determinant = (slopes[0][0] * slopes[1][1]) - (slopes[1][0] * slopes[0][1]);
  if (determinant.is_zero()) return std::nullopt;
  Pair solved = {
      base[0] - (((at_base[0] * slopes[1][1]) - (at_base[1] * slopes[1][0])) / determinant),
      base[1] - (((at_base[1] * slopes[0][0]) - (at_base[0] * slopes[0][1])) / determinant)};
  if (distance(solved, near) > kDistinct || !std::ranges::all_of(residual(solved), exactly_zero)) {
    return std::nullopt;
  }
  return solved;
}

std::string many_equilibria(const Bargaining& game, const Pair& least, const Pair& most,
                            const Pair& played) {
  const auto paid = [&](const Pair& payoffs, int seat) {
    return std::round(payoffs[seat].value() * 1e9) / 1e9 * game.utility[seat].of_all();
  };
  return fmt::format(
      "These rules have many equilibria, in which seat 1 gets as little as {:.6g} or as much as "
      "{:.6g}. `equilibrium` plays the one that pays it {:.6g}, and seat 2 {:.6g}.",
      paid(least, 0), paid(most, 0), paid(played, 0), paid(played, 1));
}

// The payoffs at the start of the order of offers. Sets the tolerance, and the note on any others.
Pair repeating_payoffs(const Bargaining& game, const Induction& induce, const Place& place,
                       Equilibrium& equilibrium) {
  constexpr const char* kRemedy =
      "Make delay costly with a 'discount' below 1, a 'delay_cost' or a 'breakdown', set a "
      "deadline in 'rounds', "
      "lower 'outside', or seat other strategies";
  const Pair low = stationary_payoffs(induce, -1);
  const Pair high = stationary_payoffs(induce, 1);
  const Pair middle = floating(std::midpoint(low[0].value(), high[0].value()),
                               std::midpoint(low[1].value(), high[1].value()));
  std::vector<Pair> found = limits_of_long_deadlines(induce);
  const bool bracketed = is_stationary(induce, middle);
  if (bracketed) found.insert(found.begin(), middle);
  const bool has_cost = game.delay_cost != std::array{0.0, 0.0};
  for (const Pair& end : {low, high}) {
    if (has_cost && is_stationary(induce, end)) found.push_back(end);
  }
  if (found.empty()) {
    throw InputError(place, fmt::format("there is no unique equilibrium: none repeats with the "
                                        "order of offers. {}",
                                        kRemedy));
  }
  const auto [least, most] = std::ranges::minmax(
      found, {}, [](const Pair& payoffs) { return payoffs[0].value() - payoffs[1].value(); });
  equilibrium.tolerance = kIndifferent * induce.roughness();
  if (distance(least, most) > kDistinct && has_cost) {
    equilibrium.others = many_equilibria(game, least, most, found[0]);
    return found[0];
  }
  if (distance(least, most) > kDistinct) {
    throw InputError(
        place,
        fmt::format("the equilibrium is not unique: one pays {:.3g} and {:.3g}, "
                    "another {:.3g} and {:.3g}. {}",
                    least[0].value(), least[1].value(), most[0].value(), most[1].value(), kRemedy));
  }
  if (bracketed) equilibrium.tolerance = std::max(distance(low, high), kRounding);
  return found[0];
}

}  // namespace

BargainingModel::BargainingModel(const Bargaining& rules)
    : game(rules),
      pie{Number::decimal(game.utility[0].of_all()), Number::decimal(game.utility[1].of_all())},
      discount{Number::decimal(game.discount[0]), Number::decimal(game.discount[1])},
      delay_cost{Number::decimal(game.delay_cost[0]), Number::decimal(game.delay_cost[1])},
      outside{utility(0, Number::decimal(game.outside[0])),
              utility(1, Number::decimal(game.outside[1]))},
      breakdown(Number::whole(game.breakdown.weight(Bargaining::kTalksBreakDown)) /
                game.breakdown.total_weight()),
      survival(Number::whole(1) - breakdown) {}

Number BargainingModel::utility(int seat, const Number& share) const {
  const Utility& worth = game.utility[seat];
  if (const auto exponent = worth.exponent()) return pie[seat] * power_of(share, *exponent);
  return share.is_zero() ? share : Number::floating(worth(std::clamp(share.value(), 0.0, 1.0)));
}

Number BargainingModel::share_with_utility(int seat, const Number& utility) const {
  const Utility& worth = game.utility[seat];
  if (const auto exponent = worth.exponent()) return power_of(utility / pie[seat], 1 / *exponent);
  const double wanted = utility.value();
  if (wanted <= 0 || wanted >= worth.of_all()) return Number::whole(wanted <= 0 ? 0 : 1);
  std::uintmax_t most_steps = 200;
  const auto [low, high] = boost::math::tools::toms748_solve(
      [&](double share) { return worth(share) - wanted; }, 0.0, 1.0, -wanted,
      worth.of_all() - wanted, boost::math::tools::eps_tolerance<double>(), most_steps);
  return Number::floating(std::midpoint(low, high));
}

std::vector<int> BargainingModel::proposers(int round) const {
  if (game.order.empty()) return {0, 1};
  return {game.order[round % period()]};
}

int BargainingModel::period() const { return std::max(1, static_cast<int>(game.order.size())); }

double BargainingModel::refusal_value(int seat, int round, double next) const {
  if (is_last(round) || survival.is_zero()) return outside[seat].value();
  const double later = (game.discount[seat] * next) - game.delay_cost[seat];
  return std::isinf(later) ? later : std::lerp(later, outside[seat].value(), breakdown.value());
}

Equilibrium find_equilibrium(const Bargaining& game, const Place& place) {
  const Induction induce(game);
  Equilibrium equilibrium;
  equilibrium.rounds.resize(induce.length());
  Pair continuation;
  if (!game.rounds) {
    continuation = repeating_payoffs(game, induce, place, equilibrium);
    if (const auto fractions = as_fractions(induce, continuation)) {
      continuation = *fractions;
      equilibrium.tolerance = 0;
    }
  }
  induce(continuation, &equilibrium);
  return equilibrium;
}

}  // namespace alea::exact
