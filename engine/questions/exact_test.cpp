// Exact answers to questions, against values that can be worked out by hand.
#include <cmath>

#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea::exact_questions {
namespace {

using testing::LuaGame;
using testing::solved;

constexpr const char* kTwoDice = R"(
metrics = { "first", "second", { name = "gap", negative = true }, { name = "tenths", decimals = 1 } }
function start() return {} end
function step(s)
  local a, b = roll(6), roll(6)
  record("first", a) record("second", b) record("gap", a - b) record("tenths", a / 10)
  finish()
end)";

constexpr const char* kUntilSix = R"(
metrics = { "rolls", { name = "net", negative = true } }
function start() return {} end
function step(s)
  local face = roll(6)
  record("rolls")
  if face == 6 then return finish() end
  record("net", face - 3)
end)";

ExactValue answer(const std::string& game, const Names& settings, const std::string& metric = "x") {
  return solved(game, testing::with(settings, {"metric=" + metric})).metrics.at(metric);
}

TEST_CASE("a number of any sign has thresholds, a deviation and percentiles") {
  const LuaGame game(kTwoDice);
  CHECK(answer(game, {}, "gap[=-2]").fraction == "1/9");
  CHECK(answer(game, {}, "gap[<=-0.5]").fraction == "5/12");
  CHECK(answer(game, {}, "gap[>=-1000]").fraction == "1");
  CHECK_THAT(answer(game, {}, "gap[sd]").value, Near(std::sqrt(35.0 / 6)));
  CHECK(answer(game, {}, "gap[p0]").value == -5);
  CHECK(answer(game, {}, "gap[p95]").value == 4);
  CHECK(answer(game, {}, "gap[p100]").value == 5);
  CHECK(answer(game, {}, "first[median]").value == 3);  // exactly half the games do not exceed it
  CHECK(answer(game, {}, "tenths[p60]").fraction == "2/5");
}

TEST_CASE("derived metrics: means, chances, conditions, ratios and correlations") {
  const LuaGame game(kTwoDice);
  CHECK(answer(game, {"metrics.x=math.max(first, second)"}).fraction == "161/36");
  CHECK(answer(game, {"metrics.x=tenths == 0.3"}).fraction == "1/6");
  CHECK_THAT(answer(game, {"metrics.x=first / second"}).value, Near(3.5 * 49 / 120));
  CHECK(answer(game, {"metrics.x.of=first", "metrics.x.given=gap > 0"}).fraction == "14/3");
  CHECK(answer(game, {"metrics.x.of=first", "metrics.x.per=second * 0.5 + 1"}).fraction == "14/11");
  CHECK_THAT(answer(game, {"metrics.x.of=first", "metrics.x.correlated_with=gap"}).value,
             Near(std::sqrt(0.5)));
  CHECK(answer(game, {"metrics.x=later == 1", "metrics.later=gap + 1"}).fraction == "1/6");
}

TEST_CASE("decimals compare as they would on paper") {
  const LuaGame game(kTwoDice);
  CHECK(answer(game, {"metrics.x=tenths + 0.2 == 0.3"}).fraction == "1/6");
  CHECK(answer(game, {"metrics.x=tenths + 0.2 - 0.3 > 0"}).fraction == "5/6");
  CHECK(answer(game, {"metrics.x=first\u00a0− 2 × second ≥ 4"}).fraction == "1/36");
  CHECK(answer(game, {"metrics.x=0.7 + tenths >= 0.8"}).fraction == "1");
  CHECK(answer(game, {"metrics.x=math.floor((tenths + 0.7) * 10)"}).fraction == "21/2");
  CHECK(answer(game, {"metrics.x=0.5 ^ (100 * first) > 0"}).fraction == "1");
}

TEST_CASE("a config's condition applies to every metric, and within a metric's own") {
  const Solution exact = solved(
      LuaGame(kTwoDice), {"given=gap > 0", "metrics.x.of=first", "metrics.x.given=second == 4"});
  CHECK(exact.metrics.at("met[given]").fraction == "5/12");
  CHECK(exact.metrics.at("second").fraction == "7/3");
  CHECK(exact.metrics.at("met[x]").fraction == "2/15");
  CHECK(exact.metrics.at("x").fraction == "11/2");
}

TEST_CASE("totals with no limit are followed until the rest is negligible") {
  const LuaGame game(kUntilSix);
  CHECK_THAT(answer(game, {}, "rolls[sd]").value, Near(std::sqrt(30.0)));
  CHECK(answer(game, {}, "rolls[p99]").value == std::ceil(std::log(0.01) / std::log(5.0 / 6)));
  CHECK_THAT(answer(game, {}, "net[sd]").value, Near(std::sqrt(5 * 2.0)));
  CHECK_THAT(answer(game, {"given=rolls > 10"}, "rolls").value, Near(16));
  CHECK(answer(game, {}, "rolls[sd]").tolerance < 1e-15);
}

TEST_CASE("what the rarest games could change has no exact value") {
  const LuaGame game(kUntilSix);
  for (const char* setting :
       {"metrics.x=1.3 ^ rolls", "metrics.x={of='net', given='rolls > 400'}"}) {
    const Solution exact = solved(game, {setting});
    CHECK_FALSE(exact.metrics.contains("x"));
    CHECK_THAT(join(exact.notes), Says("too rare"));
  }
  CHECK_FALSE(solved(game, {"metric=rolls[p100]"}).metrics.contains("rolls[p100]"));
}

TEST_CASE("a total that the state bounds is a fraction, though the game has cycles") {
  const LuaGame ruin(R"(
    metrics = { { name = "profit", negative = true } }
    function start() return { bank = 3 } end
    function step(s)
      local gain = roll({ 1, -1 })
      s.bank = s.bank + gain
      record("profit", gain)
      if s.bank == 0 or s.bank == 10 then finish() end
    end)");
  CHECK(answer(ruin, {}, "profit[=7]").fraction == "3/10");
}

TEST_CASE("the built-in games answer questions") {
  CHECK(answer("yahtzee-attempt", {"rules.rolls=1"}, "group[>=2]").fraction == "49/54");
  const Solution duel = solved("duel");
  const double decided = 1 - duel.metrics.at("draw").value;
  CHECK_THAT(answer("duel", {"given=not draw"}, "win[1]").value,
             Near(duel.metrics.at("win[1]").value / decided));
  CHECK_THAT(answer("duel", {}, "score[2][>=0.5]").value,
             Near(1 - duel.metrics.at("win[1]").value));
  CHECK(answer("monopoly-turns", {"rules.turns=1", "given=rolls == 1"}, "rolls").value == 1);
  const Names ultimatum = {"players=fixed", "strategies.fixed.demand=0.3",
                           "strategies.fixed.accept=0"};
  CHECK(answer("bargaining", testing::with(ultimatum, {"metrics.x=share[1] == 0.3"})).value == 1);
  CHECK(answer("matrix", {"rules.payoffs=[[[1,-1],[-1,1]],[[-1,1],[1,-1]]]",
                          "metrics.x.of=payoff[1]", "metrics.x.correlated_with=payoff[2]"})
            .value == -1);
}

// By the law of total probability, with values from the pass that follows one variable at a time.
TEST_CASE("Yahtzee's joint distributions agree with its marginal ones") {
  const Names small =
      testing::with({"rules.boxes=['fives','sixes','yahtzee','chance']", "rules.upper_target=33"},
                    GENERATE(Names(), Names({"players=target", "strategies.target.score=110"})));
  const Solution plain = solved("yahtzee", small);
  const Solution asked = solved(
      "yahtzee", testing::with(small, {"metrics.with={of='score', given='upper_bonus'}",
                                       "metrics.without={of='score', given='not upper_bonus'}",
                                       "metrics.rest=math.abs(score - box[chance] - box[yahtzee])",
                                       "metrics.two=math.abs(box[chance] + box[fives])",
                                       "show=['score[sd]']"}));
  const auto value = [&](const char* id) { return plain.metrics.at(id).value; };
  const double bonus = value("upper_bonus");
  CHECK(bonus > 0.1);
  CHECK_THAT(
      (bonus * asked.metrics.at("with").value) + ((1 - bonus) * asked.metrics.at("without").value),
      Near(value("score"), 1e-9));
  CHECK_THAT(asked.metrics.at("rest").value,
             Near(value("score") - value("box[chance]") - value("box[yahtzee]"), 1e-9));
  CHECK_THAT(asked.metrics.at("two").value, Near(value("box[chance]") + value("box[fives]"), 1e-9));
  CHECK_THAT(asked.metrics.at("score[sd]").value, Near(value("score_sd"), 1e-9));
}

TEST_CASE("means under a condition on the ending are solved however long the game") {
  const auto share = [](const Names& settings) {
    return solved("monopoly-turns",
                  testing::with(settings, {"rules.turns=60", "metrics.x=landings[24] + 1"}));
  };
  const Solution all = share({});
  const Solution jailed = share({"given=position[40]"});
  const Solution free = share({"given=not position[40]"});
  const double chance = all.metrics.at("position[40]").value;
  for (const char* id : {"rolls", "x"}) {
    CHECK_THAT((chance * jailed.metrics.at(id).value) + ((1 - chance) * free.metrics.at(id).value),
               Near(all.metrics.at(id).value, 1e-9));
  }
  CHECK(jailed.metrics.at("share[40]").value > all.metrics.at("share[40]").value + 0.01);
}

TEST_CASE("a ratio of sums is solved however many values they have together") {
  const Solution exact =
      testing::shipped("roulette/martingale", {"rules.bank=255", "rules.spins=150", "show=[]"})
          .solve({});
  CHECK_THAT(exact.metrics.at("edge").value, Near(1.0 / 37, 1e-10));
}

}  // namespace
}  // namespace alea::exact_questions
