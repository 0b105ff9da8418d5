// The costs of a strategy's mistakes, against its loss as two separate solves give it.

#include <cmath>

#include "io/fields.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea::exact {
namespace {

Section mistakes_of(const std::string& game, const Names& settings, const std::string& name) {
  for (const Section& section : testing::scenario_of(game, settings).explain()) {
    if (section.title.starts_with("What " + name + " loses")) return section;
  }
  throw std::logic_error("explain lists no mistakes");
}

TEST_CASE("the costs of the mistakes add up to the whole loss") {
  const std::string mine = testing::script_setting(
      "script",
      "function keep(s) if s.lead > 0 and s.target then return s.dice end return {s.dice[2]} end");
  const auto [game, name, metric, own, best] =
      GENERATE_REF(table<std::string, std::string, std::string, Names, std::string>({
          {"yahtzee-attempt", "stubborn", "success", {"players=stubborn"}, "optimal"},
          {"yahtzee-attempt",
           "face",
           "rolls",
           {"players=face", "rules.rolls=unlimited", "rules.dice=4"},
           "optimal"},
          {"yahtzee",
           "greedy",
           "score",
           {"players=greedy", "rules.boxes=[ones,sixes,yahtzee,chance]", "rules.upper_target=21"},
           "optimal"},
          {"yahtzee",
           "random",
           "score",
           {"players=random", "rules.boxes=[ones,full-house,yahtzee]", "rules.upper_target=0"},
           "optimal"},
          {"duel", "random", "sum", {"players=random", "seats=1"}, "solo"},
          {"duel", "solo", "score[1]", {"players=[solo,optimal]"}, "[best_response,optimal]"},
          {"duel",
           "script",
           "score[2]",
           {"players=[bold,script]", "rules.rounds=5", mine},
           "[bold,best_response]"},
          {"bargaining",
           "conceder",
           "payoff[1]",
           {"players=[conceder,noisy]", "rules.breakdown=0.1"},
           "[best_response,noisy]"},
          {"bargaining",
           "noisy",
           "payoff[2]",
           {"players=[conceder,noisy]", "rules.order=random", "rules.rounds=5",
            "rules.may_quit=[true,true]", "rules.outside=[0.1,0.3]",
            "rules.utility_exponent=[1,0.5]"},
           "[conceder,best_response]"},
      }));
  Names better = own;
  better.push_back("players=" + best);
  const double loss = std::abs(testing::exact_value(game, better, metric) -
                               testing::exact_value(game, own, metric));
  double costs = 0;
  for (const auto& row : mistakes_of(game, own, name).rows) costs += std::get<double>(row.back());
  CAPTURE(game, name);
  CHECK(loss > 1e-4);
  CHECK_THAT(costs, Near(loss, 1e-9));
}

TEST_CASE("a mistake names a situation that --at takes, and the best keep there") {
  const Names settings = {"players=[solo,optimal]"};
  const auto worst = mistakes_of("duel", settings, "solo").rows.at(0);
  const Explanation advice = testing::scenario_of("duel", settings)
                                 .advise(parse_fields(std::get<std::string>(worst[0]), {}));
  CHECK("keep " + std::get<std::string>(advice[0].rows[0][0]) == std::get<std::string>(worst[2]));
  CHECK_THAT(mistakes_of("yahtzee-attempt", {"players=commonest"}, "commonest").text,
             Says("Nothing"));
}

TEST_CASE("best responses have their known values") {
  CHECK_THAT(testing::exact_value("duel", {"players=[best_response,solo]"}, "score[1]"),
             Near(0.524870190039235));
  const auto payoff = [](const Names& settings, const std::string& metric = "payoff[1]") {
    return testing::exact_value("bargaining", settings, metric);
  };
  CHECK_THAT(payoff({"players=[best_response,equilibrium]"}), Near(1 / 1.9, 1e-11));
  CHECK_THAT(payoff({"players=[equilibrium,best_response]"}, "payoff[2]"), Near(0.9 / 1.9, 1e-11));
  CHECK_THAT(payoff({"players=[best_response,fixed]", "strategies.fixed.accept=0.3"}), Near(0.7));
  // It waits while the conceder gives up more than the delay costs: 0.9 of the pie in round 9.
  CHECK_THAT(payoff({"players=[best_response,conceder]"}), Near(0.9 * std::pow(0.9, 8)));
  CHECK_THAT(testing::refusal([&] { payoff({"players=best_response"}); }),
             Says("another strategy to respond to"));
}

}  // namespace
}  // namespace alea::exact
