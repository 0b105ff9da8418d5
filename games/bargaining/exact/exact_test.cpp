#include "games/bargaining/exact/exact.hpp"

#include <fmt/format.h>
#include <rapidcheck.h>

#include <cmath>

#include "games/bargaining/exact/axioms.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea::exact {
namespace {

using testing::exact_value;

std::string fraction_of(const Names& settings, const std::string& metric = "payoff[1]") {
  return testing::solved("bargaining", settings).metrics.at(metric).fraction;
}

std::string refusal_of(const Names& settings) {
  return testing::refusal([&] { testing::solved("bargaining", settings); });
}

void check_property(const std::function<void()>& property) {
  CHECK(rc::check([&] { property(); }));
}

// A number of hundredths.
double any_from(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1)) / 100.0;
}

BargainingProblem problem_of(std::array<double, 2> exponents, std::array<double, 2> outside) {
  const std::array utilities = {curve_of(Utility(exponents[0])), curve_of(Utility(exponents[1]))};
  return {utilities,
          {utilities[0].of(outside[0]), utilities[1].of(outside[1])},
          outside[0],
          1 - outside[1]};
}

BargainingProblem any_problem() {
  return problem_of({any_from(10, 100), any_from(10, 100)}, {any_from(0, 45), any_from(0, 45)});
}

TEST_CASE("Nash's axioms: invariance to affine changes of utility") {
  check_property([] {
    BargainingProblem problem = any_problem();
    const double before = nash_share(problem, 0.5);
    for (const int seat : {0, 1}) {
      const double scale = any_from(10, 1000);
      const double shift = any_from(-500, 500);
      const UtilityCurve old = problem.utilities[seat];
      problem.utilities[seat] = {[=](double x) { return (scale * old.of(x)) + shift; },
                                 [=](double x) { return scale * old.slope(x); }};
      problem.disagreement[seat] = (scale * problem.disagreement[seat]) + shift;
    }
    RC_ASSERT(std::abs(nash_share(problem, 0.5) - before) < 1e-10);
  });
}

TEST_CASE("Nash's axioms: symmetry") {
  check_property([] {
    const double exponent = any_from(10, 100);
    const double outside = any_from(0, 45);
    RC_ASSERT(std::abs(nash_share(problem_of({exponent, exponent}, {outside, outside}), 0.5) -
                       0.5) < 1e-12);
  });
}

TEST_CASE("Nash's axioms: independence of irrelevant alternatives") {
  check_property([] {
    BargainingProblem problem = any_problem();
    const double chosen = nash_share(problem, 0.5);
    problem.low = std::lerp(problem.low, chosen, any_from(0, 100));
    problem.high = std::lerp(problem.high, chosen, any_from(0, 100));
    RC_ASSERT(std::abs(nash_share(problem, 0.5) - chosen) < 1e-12);
  });
  // Kalai and Smorodinsky give this axiom up, so the check can tell solutions apart.
  BargainingProblem problem = problem_of({1, 1}, {0, 0});
  problem.high = 0.6;
  CHECK_THAT(kalai_smorodinsky_share(problem), Near(0.375));
}

TEST_CASE("Nash's axioms: no split, wasteful or not, is better for both or has a higher product") {
  check_property([] {
    const BargainingProblem problem = any_problem();
    const auto gain = [&](int seat, double share) {
      return problem.utilities[seat].of(share) - problem.disagreement[seat];
    };
    const double share = nash_share(problem, 0.5);
    const double first = any_from(0, 100);
    const double second = (1 - first) * any_from(50, 100);
    RC_ASSERT(gain(0, share) > 0 && gain(1, 1 - share) > 0);
    RC_ASSERT(gain(0, first) <= gain(0, share) + 1e-12 ||
              gain(1, second) <= gain(1, 1 - share) + 1e-12);
    RC_ASSERT(std::max(0.0, gain(0, first)) * gain(1, second) <=
              (gain(0, share) * gain(1, 1 - share)) + 1e-12);
  });
}

TEST_CASE("the three solutions, where the more risk-averse seat gets less") {
  const Names averse = {"rules.utility_exponent=[1,0.5]"};
  CHECK(fraction_of(averse, "nash[1]") == "2/3");
  CHECK_THAT(exact_value("bargaining", averse, "kalai_smorodinsky[1]"),
             Near((std::sqrt(5) - 1) / 2));
  CHECK_THAT(exact_value("bargaining", averse, "utilitarian[1]"), Near(0.75));
  CHECK_THAT(nash_share(problem_of({1, 0.5}, {0, 0}), 0.5), Near(2.0 / 3));
  CHECK(fraction_of({"rules.range=[80000,90000]", "rules.power=0.7"}, "nash_price") == "87000");
  CHECK(fraction_of({"rules.outside=[0,0.6]"}, "nash[1]") == "1/5");
  CHECK_THAT(join(testing::solved("bargaining").notes), Says("utilitarian solution is not unique"));
  CHECK(testing::solved("bargaining", averse).notes.empty());
  CHECK_FALSE(utilitarian_share(problem_of({2, 2}, {0, 0})).unique);
  CHECK_FALSE(
      testing::solved("bargaining", {"rules.outside=[0.6,0.6]"}).metrics.contains("nash[1]"));
}

TEST_CASE("Rubinstein's equilibrium and its variants") {
  CHECK(fraction_of({}) == "10/19");
  CHECK(fraction_of({}, "rounds") == "1");
  CHECK(fraction_of({"rules.discount=[0.9,0.8]"}) == "5/7");
  CHECK(fraction_of({"rules.discount=[1,0.8]"}) == "1");
  CHECK(fraction_of({"rules.discount=[0.9,0.8]", "rules.order=random"}) == "2/3");
  CHECK(fraction_of({"rules.order=[1,1,2]"}) == "190/271");
  CHECK(fraction_of({"rules.rounds=3"}) == "91/100");
  CHECK(fraction_of({"rules.rounds=1", "rules.outside=[0,0.3]"}) == "7/10");
  CHECK(fraction_of({"rules.discount=[1,1]", "rules.breakdown=0.25"}) == "4/7");
}

TEST_CASE("an outside option changes nothing until it passes d/(1+d)") {
  CHECK(fraction_of({"rules.may_quit=[false,true]", "rules.outside=[0,0.47]"}) == "10/19");
  CHECK(fraction_of({"rules.may_quit=[false,true]", "rules.outside=[0,0.48]"}) == "13/25");
  CHECK(fraction_of({"rules.may_quit=[true,true]", "rules.outside=[0.6,0.6]"}, "agreed") == "0");
}

Names any_rules() {
  const auto flag = [] { return *rc::gen::arbitrary<bool>(); };
  return {fmt::format("rules.discount=[{},{}]", any_from(0, 99), any_from(0, 99)),
          fmt::format("rules.utility_exponent=[{},{}]", flag() ? 1 : any_from(20, 100),
                      flag() ? 1 : any_from(20, 100)),
          fmt::format("rules.outside=[{},{}]", any_from(0, 50), any_from(0, 50)),
          fmt::format("rules.may_quit=[{},{}]", flag(), flag()),
          fmt::format("rules.breakdown={}", flag() ? 0 : any_from(0, 100)),
          *rc::gen::element<std::string>("rules.order=[1,2]", "rules.order=[2,2,1]",
                                         "rules.order=[1]", "rules.order=random"),
          *rc::gen::element<std::string>("rules.rounds=unlimited", "rules.rounds=unlimited",
                                         "rules.rounds=4", "rules.rounds=7")};
}

// The deviation is played out in full by the code that follows any two policies, which knows
// nothing of how the equilibrium was found.
TEST_CASE("no one-shot deviation from the equilibrium pays") {
  check_property([] {
    const Setup setup = testing::scenario_of("bargaining", any_rules()).setup();
    const Bargaining game(setup);
    const int seat = *rc::gen::element(0, 1);
    const int round = *rc::gen::element(0, 1, 2, 3);
    const double demand = any_from(0, 100);
    const auto at_round = [&](BargainingProfile profile, int who, auto member, auto move) {
      const auto usual = profile.seats[who].*member;
      profile.seats[who].*member = [=](const auto& at, Rng& rng) {
        return at.round == round ? move : usual(at, rng);
      };
      profile.seats[who].stationary_from = round + 1;
      profile.exact_demand[who] = [](int, double share) { return Number::floating(share); };
      return profile;
    };
    const auto payoff = [&](const BargainingProfile& profile) {
      return evaluate_profile(game, profile, game.measures().variables, {}, round)
          .distributions.of[seat]
          .mean.value();
    };
    const BargainingProfile stationary = policies(game, setup);
    RC_ASSERT(payoff(at_round(stationary, seat, &BargainingPolicy::offer, demand)) <=
              payoff(stationary) + 1e-9);

    // Replies must be best off the path too, so the other seat makes any offer at all.
    const BargainingProfile surprised =
        at_round(stationary, 1 - seat, &BargainingPolicy::offer, demand);
    for (const Reply reply : {Reply::accept, Reply::refuse, Reply::quit}) {
      RC_ASSERT(payoff(at_round(surprised, seat, &BargainingPolicy::respond, reply)) <=
                payoff(surprised) + 1e-9);
    }
  });
}

TEST_CASE("as patience grows, the equilibrium tends to Nash's solution", "[heavy]") {
  check_property([] {
    const std::string utilities =
        fmt::format("rules.utility_exponent=[{},{}]", any_from(20, 100), any_from(20, 100));
    for (const double impatience : {1e-2, 1e-4, 1e-6}) {
      const std::string discount = fmt::format("rules.discount=[{0},{0}]", 1 - impatience);
      const Solution solution = testing::solved("bargaining", {utilities, discount});
      const double edge =
          solution.metrics.at("share[1]").value - solution.metrics.at("nash[1]").value;
      RC_ASSERT(edge > 0 && edge < 2 * impatience);
    }
  });
}

TEST_CASE("other strategies are followed exactly") {
  const Names hard_and_soft = {"players=[hard,soft]", "rules.breakdown=0.25",
                               "strategies.hard={kind='fixed',demand=0.8}",
                               "strategies.soft={kind='fixed',demand=0.15,accept=0.5}"};
  CHECK(fraction_of(hard_and_soft, "agreed") == "3/4");
  CHECK(fraction_of(hard_and_soft) == "459/800");
  CHECK(fraction_of({"players=[a,b]", "strategies.a={kind='fixed',demand=0.8}",
                     "strategies.b={kind='fixed',demand=0.2}"}) == "4/5");
  CHECK(fraction_of({"players=conceder"}, "rounds") == "5");
  const Names stuck = {"players=fixed", "strategies.fixed.demand=0.6", "rules.breakdown=0.01"};
  CHECK_THAT(exact_value("bargaining", stuck, "rounds"), Near(100, 1e-10));
  CHECK_THAT(exact_value("bargaining", stuck, "rounds[>=3]"), Near(0.99 * 0.99));
}

TEST_CASE("it says so when the equilibrium is not unique, or play never ends") {
  for (const char* order :
       {"rules.order=[1,2]", "rules.order=[2,1]", "rules.order=random", "rules.order=[1]"}) {
    CHECK_THAT(refusal_of({"rules.discount=[1,1]", order}), Says("not unique"));
  }
  CHECK_THAT(refusal_of({"rules.outside=[0.9,0.3]", "rules.may_quit=[false,true]"}),
             Says("not unique"));
  CHECK(refusal_of({"rules.discount=[1,1]", "rules.rounds=4"}).empty());
  CHECK_THAT(refusal_of({"players=fixed", "strategies.fixed.demand=0.6"}), Says("play never ends"));
  CHECK_THAT(refusal_of({"players=conceder", "strategies.conceder.floor=0.51"}),
             Says("play never ends"));
}

}  // namespace
}  // namespace alea::exact
