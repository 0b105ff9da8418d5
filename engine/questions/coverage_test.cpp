// Over many seeds, each kind of question's interval covers as often as it says, and its test raises
// no more false alarms. Each bound is 4.5 standard errors wide.

#include <cmath>
#include <map>

#include "sim/simulator.hpp"
#include "testing/catch.hpp"
#include "testing/json.hpp"
#include "validate/estimate.hpp"

namespace alea::question_coverage {
namespace {

constexpr const char* kSkewed = R"(
metrics = { "win", "rolls", { name = "net", negative = true, decimals = 2 } }
function start() return {} end
function step(s)
  local face = roll(4)
  record("rolls")
  if face < 4 then return end
  record("net", roll(40) ^ 2 / 100 - 5)
  if roll(3) == 1 then win() else lose() end
end)";

double margin(int seeds) { return 4.5 * std::sqrt(0.05 * 0.95 / seeds); }

TEST_CASE("intervals of questions cover 95% of the time", "[heavy]") {
  constexpr int kSeeds = 1500;
  const std::uint64_t games = GENERATE(600, 6000);
  const testing::LuaGame game(kSkewed);
  const std::string shown =
      "show=['rolls[sd]', 'net[sd]', 'net[p90]', 'rolls[median]', 'net[<=-1]', 'mixed[p25]', "
      "'mixed[sd]']";
  Scenario scenario = testing::scenario_of(
      game, {shown, "metrics.mixed={of='net + rolls / 7', given='win'}",
             "metrics.rate={of='net', per='rolls'}", "metrics.odd={of='rolls', per='net + 3'}",
             "metrics.link={of='net + rolls', correlated_with='rolls'}"});
  const Solution exact = scenario.solve({.variances = true});
  const auto sampler = scenario.simulator()->sampler(sim::Kernel::automatic, games * kSeeds);
  std::map<std::string, double> coverage;
  std::map<std::string, double> alarms;
  for (int seed = 0; seed < kSeeds; ++seed) {
    Tally tally(sampler->variables());
    sampler->tally(seed, {0, games}, tally);
    for (const Metric& metric : scenario.measures().metrics) {
      if (!metric.is_question) continue;
      const auto interval =
          validate::estimate(metric, scenario.measures(), tally).value_or(validate::Estimate{});
      const double truth = exact.metrics.at(metric.id()).value;
      coverage[metric.id()] +=
          interval.low - 1e-6 <= truth && truth <= interval.high + 1e-6 ? 1.0 / kSeeds : 0;
    }
    for (const validate::Test& test : validate::test_games(scenario.measures(), tally, exact))
      alarms[testing::name_of(test)] += test.p_value <= 0.05 ? 1.0 / kSeeds : 0;
  }
  REQUIRE(coverage.size() == 12);
  for (const auto& [id, share] : coverage) {
    CAPTURE(games, id);
    CHECK(share > 0.95 - margin(kSeeds));
    // A percentile's is wider where values repeat.
    if (id.find("[p") == std::string::npos && id != "rolls[median]")
      CHECK(share < 0.96 + margin(kSeeds));
  }
  for (const auto& [name, share] : alarms) {
    CAPTURE(games, name);
    CHECK(share < 0.05 + margin(kSeeds));
  }
}

TEST_CASE("differences in questions are covered 95% of the time, with the seats rotated",
          "[heavy]") {
  constexpr int kSeeds = 400;
  const std::string metric = GENERATE("'lead[sd]'", "'lead[p40]'", "'lead'", "'link'");
  const testing::Json result = testing::json_on(
      "game = 'duel'\ngames = 1000\ncompare = ['random', 'solo']\nplayers = 'solo'\nrules.rounds = "
      "1\nmetric = " +
          metric +
          "\nsweep.seed = { from = 1, to = 400 }\nmetrics.lead = { of = 'score[candidate] * 3 + "
          "score[1]', given = 'not draw' }\n"
          "metrics.link = { of = 'score[candidate]', correlated_with = 'win[1]' }",
      {"compare"});
  double covered = 0;
  for (const testing::Json& pair : result["comparisons"])
    covered +=
        pair["low"] <= pair.at("exact") && pair.at("exact") <= pair["high"] ? 1.0 / kSeeds : 0;
  CAPTURE(metric);
  CHECK(covered > 0.95 - margin(kSeeds));
}

TEST_CASE("the test of each kind of question catches other rules") {
  const std::string metric = GENERATE("rolls[sd]", "rolls[p90]", "given_win", "rate", "link");
  const Names asked = {"metric=" + metric, "metrics.given_win={of='rolls', given='win'}",
                       "metrics.rate={of='net', per='rolls'}",
                       "metrics.link={of='net + rolls', correlated_with='rolls'}"};
  std::string other = kSkewed;
  other.replace(other.find("roll(4)"), 7, "roll(5)");
  Scenario played = testing::scenario_of(testing::LuaGame(other), asked);
  const Solution exact = testing::solved(testing::LuaGame(kSkewed), asked);
  const auto tests =
      validate::test_games(played.measures(), testing::played(played, 20'000), exact);
  CHECK(find_name(metric, testing::failures(tests, 0.001)));
}

}  // namespace
}  // namespace alea::question_coverage
