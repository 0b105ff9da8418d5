// Games in which rare outcomes carry the mean.
#include <fmt/format.h>

#include <cmath>

#include "engine/jobs/job.hpp"
#include "engine/summary.hpp"
#include "sim/simulator.hpp"
#include "testing/catch.hpp"
#include "testing/json.hpp"
#include "validate/stopping.hpp"

namespace alea::validate {
namespace {

// Its mean is base + 0.5 + prize / odds.
std::string lottery(int base, int prize, int odds = 1000) {
  return fmt::format(R"(seats = {{ 1, 2 }}
metrics = {{ {{ "pay", negative = true, better = "higher" }} }}
function start() return {{}} end
function step()
  local takes_part = choose(1, {{ true, false }})
  record("pay", {} + roll(2) - 1)
  if takes_part and roll({}) == 1 then record("pay", {}) end
  finish()
end)",
                     base, odds, prize);
}

Names always(const char* name, const char* answer) {
  return {fmt::format("strategies.{}.kind=script", name),
          testing::script_setting(name, fmt::format("function choose() return {} end", answer))};
}

Names flags_of(const Names& settings) {
  Names flags;
  for (const std::string& setting : settings) flags.insert(flags.end(), {"--set", setting});
  return flags;
}

constexpr int kLotterySeeds = 1000;
// 4.5 standard errors below 95%.
constexpr double kLeastCoverage = 0.919;

bool holds(const Estimate& seen, double truth) { return seen.low <= truth && truth <= seen.high; }

TEST_CASE("with a heavy tail, intervals cover or carry a caution", "[heavy]") {
  const int base = GENERATE(0, -100);
  const int prize = GENERATE(1000, -1000);
  Scenario scenario = testing::scenario_of(testing::LuaGame(lottery(base, prize)),
                                           testing::with({"players=in"}, always("in", "true")));
  const Solution exact = scenario.solve({.variances = true});
  const double truth = base + 0.5 + (prize / 1000.0);
  const auto sampler = scenario.simulator()->sampler(sim::Kernel::automatic, 1'000'000);
  for (const std::uint64_t games : {100, 1000, 3000, 10'000, 30'000}) {
    double with_variance = 0;
    double without = 0;
    double with_a_prize = 0;
    for (int seed = 0; seed < kLotterySeeds; ++seed) {
      Tally tally(sampler->variables());
      sampler->tally(seed, {0, games}, tally);
      const auto seen = [&](std::optional<double> variance) {
        return estimate(scenario.headline(), scenario.measures(), tally, variance)
            .value_or(Estimate());
      };
      with_variance += int{holds(seen(exact.variance_of("pay")), truth)};
      const Extremes& extremes = tally.sums[0].extremes;
      if (extremes.most - extremes.least <= 1) continue;  // nothing could tell
      ++with_a_prize;
      without += int{holds(seen(std::nullopt), truth)};
    }
    CAPTURE(base, prize, games);
    CHECK(with_variance > kLeastCoverage * kLotterySeeds);
    CHECK(without > kLeastCoverage * with_a_prize);
  }
}

TEST_CASE("a run that stops on its precision waits for the rare games", "[heavy]") {
  Scenario scenario =
      testing::scenario_of(testing::LuaGame(lottery(0, 1000)),
                           testing::with({"players=in", "precision=0.5"}, always("in", "true")));
  const Solution exact = solve_if_cheap(scenario);
  const Job job = job_of(scenario, 0, exact, {});
  const auto sampler = job.sampler(sim::Kernel::automatic, 1'000'000);
  double covered = 0;
  for (int seed = 0; seed < kLotterySeeds; ++seed) {
    Tally tally(sampler->variables());
    do {
      sampler->tally(seed, {tally.games, next_look(tally.games)}, tally);
    } while (!job.rule(tally).stop);
    REQUIRE(tally.games > 10'000);
    const auto seen =
        estimate(scenario.headline(), scenario.measures(), tally, exact.variance_of("pay"));
    covered += int{holds(seen.value_or(Estimate()), 1.5)};
  }
  CHECK(covered > kLeastCoverage * kLotterySeeds);
}

TEST_CASE("an ordinary game's interval is the usual one") {
  Scenario scenario = testing::scenario_of(testing::LuaGame(lottery(0, 3, 6)), {"players=random"});
  const auto variance = scenario.solve({.variances = true}).variance_of("pay");
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const Tally tally = testing::played(scenario, 5000, seed);
    const Estimate blind =
        estimate(scenario.headline(), scenario.measures(), tally).value_or(Estimate());
    const Estimate told =
        estimate(scenario.headline(), scenario.measures(), tally, variance).value_or(Estimate());
    CHECK((blind.caution == Caution::none && told.caution == Caution::none));
    CHECK_THAT(told.high - told.value, Near(1.96044 * blind.standard_error, 1e-7));
  }
}

TEST_CASE("where few games leave a bound, the interval has room up to the other") {
  Measures measures{.variables = {{.name = "x", .most = 1000}}, .metrics = {{.name = "x"}}};
  Tally tally(measures.variables);
  tally.add(measures.variables, Record(), 9998);
  tally.add(measures.variables, Record{{0, 1}}, 2);
  const Estimate seen = estimate(measures.metrics[0], measures, tally).value_or(Estimate());
  CHECK(seen.caution == Caution::few_games);
  CHECK_THAT(seen.high, Near(0.0002 + 0.000277 + (1000 * 3.6882e-4), 1e-4));
}

// Pays -2, and a billion one time in a billion.
constexpr const char* kJackpot = R"(metrics = { { "pay", negative = true } }
function start() return { digits = 0 } end
function step(s)
  if s.digits == 0 then record("pay", -2) end
  if roll(10) > 1 then return finish() end
  s.digits = s.digits + 1
  if s.digits == 9 then record("pay", 1e9) finish() end
end)";

TEST_CASE("a run that could not have seen a large error says so, and is stored as it was") {
  const testing::Scratch folder;
  const testing::LuaGame game(kJackpot);
  const testing::Outcome outcome = testing::run_alea(
      {"validate", game, "--games", "1e4", "--seed", "1", "--out", folder.path("r.json")});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, Says("Verdict: too few games") && Says("* (exact -1") &&
                              Says("* Rare games matter a lot to pay"));
  const auto stored = testing::Json::parse(folder.read("r.json"));
  CHECK(stored["verdict"] == "too few games");
  CHECK(stored["results"][0]["metrics"]["pay"]["high"] > -1);
  CHECK(testing::json_of({"report", folder.path("r.json")})["results"] == stored["results"]);
  CHECK_THAT(testing::run_alea({"report", folder.path("r.json"), "--format", "csv"}).out,
             Says(",caution\n") && Says(",rare games\n"));

  const auto verdict = [](const char* games) {
    return testing::json_of(
        {"validate", "yahtzee-attempt", "--games", games, "--seed", "1"})["verdict"];
  };
  CHECK(verdict("200") == "too few games");
  CHECK(verdict("2e4") == "agree");
}

TEST_CASE("with no exact values, what the games show of a heavy tail is said beside the number") {
  const auto caution = [](const char* amount) {
    const testing::LuaGame game(fmt::format(R"(metrics = {{ "pay" }}
function start() return {{}} end
function step()
  local tosses = 0
  repeat tosses = tosses + 1 until roll(2) == 1
  record("pay", {})
  roll_dice(20, 100) -- too many hands to solve
  finish()
end)",
                                            amount));
    const auto result = testing::json_of({"run", game, "--games", "2e4", "--seed", "1"});
    return result["results"][0]["metrics"]["pay"].value("caution", "");
  };
  CHECK(caution("2 ^ math.min(tosses, 25)") == "few games");
  CHECK(caution("tosses > 30 and 1e9 or 2") == "never varied");
  CHECK(caution("tosses") == "");
}

TEST_CASE("a comparison allows for rare games that one candidate has") {
  const testing::LuaGame game(lottery(0, 100'000'000, 1000));
  const Names settings =
      testing::with(testing::with(always("in", "true"), always("out", "false")),
                    {"compare=[in,out]", "players=out", GENERATE("seats=1", "seats=2")});
  for (int seed = 0; seed < 5; ++seed) {
    const auto pair = testing::json_of(
        testing::with({"compare", game, "--games", "50", "--seed", std::to_string(seed)},
                      flags_of(settings)))["comparisons"][0];
    CHECK((pair["low"] <= pair["exact"] && pair["exact"] <= pair["high"]));
    CHECK(pair.contains("caution"));
  }
}

}  // namespace
}  // namespace alea::validate
