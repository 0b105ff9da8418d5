// The standard results on fixed costs, concave utilities and credible threats.
#include <fmt/format.h>

#include <cmath>

#include "testing/catch.hpp"
#include "testing/explanations.hpp"
#include "testing/helpers.hpp"

namespace alea::bargaining_course_test {
namespace {

using testing::exact_value;
using testing::section_on;
using testing::shipped;
using testing::with;

std::string refusal_of(const std::string& utility, const Names& more = {}) {
  return testing::refusal([&] {
    testing::solved("bargaining", with({fmt::format("rules.utility=['x', '{}']", utility)}, more));
  });
}

Section credibility_of(const Names& settings) {
  return section_on("subgame perfect", shipped("bargaining/stubborn", settings).explain());
}

TEST_CASE("with fixed costs, the proposer gets all or only the other's cost") {
  const auto share = [](const Names& settings) {
    return shipped("bargaining/delay-cost", settings)
        .solve({.fractions = true})
        .metrics.at("share[1]")
        .fraction;
  };
  CHECK(share({}) == "1/10");
  CHECK(share({"rules.delay_cost=[0.1,0.2]"}) == "1");
  CHECK(share({"rules.rounds=3"}) ==
        "9/10");  // 1 in round 3, 0.8 in round 2, and 0.2 - 0.1 to seat 2
  // x = 1 - (0.9 x - 0.01)
  CHECK(share({"rules.discount=[0.9,0.9]", "rules.delay_cost=[0.01,0.01]"}) == "101/190");
  // Costs are in units of utility.
  CHECK(share({"rules.utility=['x', '10 * x']", "rules.delay_cost=[0.2,1]"}) == "1/10");
}

TEST_CASE("with equal costs there are many equilibria, and the middle one is played") {
  Scenario scenario = shipped("bargaining/delay-cost", {"rules.delay_cost=[0.1,0.1]"});
  CHECK(scenario.solve({.fractions = true}).metrics.at("share[1]").fraction == "11/20");
  CHECK_THAT(scenario.notes().at(0), Says("many equilibria") &&
                                         Says("as little as 0.1 or as much as 1") &&
                                         Says("pays it 0.55"));
}

TEST_CASE("each round of delay is paid for, discounted from that round") {
  // The conceders agree in round 5, on a half.
  const Names talks = {"players=conceder", "rules.discount=[0.5,1]", "rules.delay_cost=[0.1,0.25]"};
  CHECK_THAT(exact_value("bargaining", talks, "payoff[1]"), Near((0.5 / 16) - (0.1 * 15 / 8)));
  CHECK_THAT(exact_value("bargaining", talks, "payoff[2]"), Near(0.5 - 1));
}

TEST_CASE("a best response weighs the cost of waiting") {
  const auto rounds = [](const char* costs) {
    return exact_value("bargaining",
                       {"players=[best_response,conceder]", "rules.discount=[1,1]", costs},
                       "rounds");
  };
  CHECK(rounds("rules.delay_cost=[0.11,0]") == 1);
  CHECK(rounds("rules.delay_cost=[0.09,0]") == 10);  // when the conceder is down to nothing
}

TEST_CASE("a utility may be any rising, concave expression") {
  const Solution solution = shipped("bargaining/log-utility").solve({.solved_metrics = true});
  CHECK_THAT(solution.metrics.at("share[1]").value, Near(0.483572533978358));
  const ExactValue nash = solution.metrics.at("nash[1]");
  CHECK_THAT(nash.value, Near(0.454733217561065, nash.tolerance));
  CHECK(nash.tolerance < 1e-7);

  for (const char* metric : {"payoff[2]", "nash[1]", "kalai_smorodinsky[1]", "utilitarian[1]"}) {
    const Names rules = {"rules.outside=[0.1,0.2]", "rules.breakdown=0.1"};
    CHECK_THAT(
        exact_value("bargaining", with(rules, {"rules.utility=['x', 'math.sqrt(x)']"}), metric),
        Near(exact_value("bargaining", with(rules, {"rules.utility_exponent=[1,0.5]"}), metric),
             1e-7));
  }
  // The product of the gains peaks at the kink.
  CHECK_THAT(
      exact_value("bargaining", {"rules.utility=['math.min(x, 0.27 + x / 10)', 'x']"}, "nash[1]"),
      Near(0.3, 1e-7));
}

TEST_CASE("a utility is counted from its value at no share") {
  Scenario shifted = testing::scenario_of("bargaining", {"rules.utility=['5 + 3 * x', 'x']"});
  CHECK(shifted.solve({.fractions = true}).metrics.at("payoff[1]").fraction == "30/19");
  CHECK_THAT(shifted.notes().at(0), Says("Seat 1's utility is 5 at x = 0"));
}

TEST_CASE("a utility that will not do is refused where it fails") {
  CHECK_THAT(refusal_of("x * x"), Says("seat 2's") && Says("not concave: at x = 0.5"));
  CHECK_THAT(refusal_of("math.sqrt(x) + math.max(0, x - 0.9) / 50"),
             Says("not concave: at x = 0.9"));
  CHECK_THAT(refusal_of("x - x * x * 0.6"), Says("not rising") && Says("at x = 1"));
  CHECK_THAT(refusal_of("math.log(x)"), Says("is infinite at x = 0"));
  CHECK_THAT(refusal_of("sqrt(x)"), Says("math.sqrt(x)"));
  CHECK_THAT(refusal_of("x +"), Says("not a Lua expression"));
  CHECK_THAT(refusal_of("x", {"rules.utility_exponent=[1,0.5]"}), Says("not both"));
}

TEST_CASE("as the rounds shorten, the offers tend to Nash's solution, weighted by patience") {
  const auto [settings, limit] = GENERATE(table<Names, double>({
      {{"rules.utility=['math.log(1 + x)', 'x']"}, 0.454733217561065},
      {{"rules.discount=[0.9,0.8]"}, std::log(0.8) / std::log(0.72)},
      {{"rules.order=[1,1,2]"}, 2.0 / 3},
      {{"rules.discount=[1,1]", "rules.breakdown=0.2", "rules.outside=[0.3,0.1]"}, 0.6},
      {{"rules.may_quit=[true,true]", "rules.outside=[0.1,0.7]"}, 0.3},
      {{"rules.delay_cost=[0.01,0]"}, 0.5 + (0.005 / std::log(0.9))},
  }));
  CAPTURE(settings);
  const Section table =
      section_on("rounds shorten", testing::scenario_of("bargaining", settings).explain());
  CHECK_THAT(testing::number_of(table, "the limit", "seat 1 offers"), Near(limit, 1e-7));
  CHECK_THAT(testing::number_of(table, "0.001", "seat 1 offers"), Near(limit, 2e-4));
  CHECK_THAT(testing::number_of(table, "0.001", "seat 2 offers"), Near(limit, 2e-4));
}

TEST_CASE("no limit is shown where the talks end with no deal") {
  const Names rules = {"rules.outside=[0.7,0.6]", "rules.may_quit=[false,true]"};
  CHECK_THROWS_WITH(
      section_on("rounds shorten", testing::scenario_of("bargaining", rules).explain()),
      Says("no section"));
}

TEST_CASE("a sweep says at which point a note holds") {
  const testing::Outcome swept =
      testing::run_alea({"solve", testing::source_path("configs/bargaining/delay-cost.toml"),
                         "--set", "sweep.rules.delay_cost[1]=[0.05,0.1]"});
  CHECK_THAT(swept.out, Says("At rules.delay_cost[1]=0.1: These rules have many"));
}

TEST_CASE(
    "any split is a Nash equilibrium of stubborn players, with a threat that is not credible") {
  const Section stubborn = credibility_of({});
  CHECK_THAT(stubborn.text, Says("are a Nash equilibrium") && Says("not subgame perfect") &&
                                Says("In round 1, seat 2's threat to refuse when offered 0.29"));
  CHECK(testing::lines_of(stubborn).at(0) ==
        "1 | 2 | refuse when offered 0.29 | 0.27 | accept | 0.29 | 0.02");
  CHECK_THAT(credibility_of({"strategies.greedy.demand=0.6", "strategies.greedy.accept=0.7"}).text,
             Says("not a Nash equilibrium: seat 1 gets 0.6 and could get 0.7"));
}

TEST_CASE("only Rubinstein's split is subgame perfect") {
  // With a discount of 0.6 it is 5/8 and 3/8.
  const Names rubinstein = {"rules.discount=[0.6,0.6]", "players=greedy",
                            "strategies.greedy.demand=0.625", "strategies.greedy.accept=0.375"};
  CHECK_THAT(credibility_of(rubinstein).text, Says("are a subgame-perfect equilibrium"));
  CHECK_THAT(credibility_of(with(rubinstein, {"players=[greedy,equilibrium]"})).text,
             Says("are a subgame-perfect"));
  // In the last round before a deadline, any offer is better than none.
  CHECK_THAT(credibility_of(with(rubinstein, {"rules.rounds=3"})).text,
             Says("not subgame perfect") && Says("In round 3, seat 2's threat"));
}

}  // namespace
}  // namespace alea::bargaining_course_test
