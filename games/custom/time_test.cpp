// Series, and a limit on a game's steps.
#include <fmt/format.h>

#include "testing/catch.hpp"
#include "testing/json.hpp"

namespace alea::over_time {
namespace {

using testing::LuaGame;
using testing::solved;

void check_every_way_agrees(const std::string& game, const Names& settings = {}) {
  Scenario scenario = testing::scenario_of(game, settings);
  const Tally direct = testing::played(scenario, 20'001, 1, sim::Kernel::direct);
  for (const sim::Kernel kernel : sim::available_kernels())
    CHECK(testing::played(scenario, 20'001, 1, kernel) == direct);
  CHECK(testing::failures(
            validate::test_games(scenario.measures(), direct, scenario.solve({.variances = true})),
            1e-4)
            .empty());
}

TEST_CASE("max_steps stops a walk that has no mean length") {
  const std::string start = GENERATE("", "roll(2)", "record('bets', 0 * roll(3))");
  const LuaGame game(fmt::format(R"(
    rules = {{ limit = 100 }}
    max_steps = rules.limit
    metrics = {{ "bets" }}
    function start() {} return {{ bank = 1 }} end
    function step(s)
      record("bets")
      s.bank = s.bank + roll({{ 1, -1 }})
      if s.bank == 0 then finish() end
    end)",
                                 start));
  // A fair walk stays above its start for 2n steps with the chance C(2n, n) / 4^n.
  CHECK(solved(game, {"rules.limit=1"}).metrics.at("unfinished").fraction == "1/2");
  CHECK(solved(game, {"rules.limit=4"}).metrics.at("unfinished").fraction == "3/8");
  CHECK(solved(game, {"rules.limit=5"}).metrics.at("unfinished").fraction == "5/16");
  CHECK(solved(game, {"rules.limit=4", "metric=bets[p100]"}).metrics.at("bets[p100]").value == 4);
  CHECK_THAT(solved(game).metrics.at("unfinished").value, Near(0.0795892373871788));
  check_every_way_agrees(game);
  check_every_way_agrees(game, {"rules.limit=1"});
}

TEST_CASE("the vector loop ends when every game of a batch stops short of max_steps") {
  const int sides = GENERATE(2, 3, 50);
  const int limit = GENERATE(5, 12, 1'000'000);
  check_every_way_agrees(
      LuaGame(fmt::format("max_steps = {} metrics = {{ 'n' }} function start() return {{}} end "
                          "function step() record('n') if roll({}) > 1 then finish() end end",
                          limit, sides)));
}

TEST_CASE("max_steps counts the steps that roll nothing, and ends a game that cannot end") {
  const int limit = GENERATE(1, 2, 3, 7, 40);
  const LuaGame game(fmt::format(R"(
    max_steps = {}
    metrics = {{ "steps", "win" }}
    function start() return {{ rest = 1 }} end
    function step(s)
      record("steps")
      if s.rest == 9 then return end
      if s.rest == 8 then return win() end
      if s.rest > 0 then s.rest = s.rest - choose(1, {{ 0, 1 }}) return end
      s.rest = roll({{ 0, 1, 2, 8, 9 }})
    end)",
                                 limit));
  const Names settings = {"players=random", "show=steps[p100]"};
  CHECK(solved(game, settings).metrics.at("steps[p100]").value == limit);
  check_every_way_agrees(
      game, {"players=script", "strategies.script.source=function choose() return 1 end"});
  check_every_way_agrees(game, settings);
}

// With one step left only a gamble can win. With two, the slow way is sure to.
TEST_CASE("the best play knows how many steps are left") {
  const LuaGame game(R"(
    rules = { limit = 3 }
    max_steps = rules.limit
    function start() return { at = 0 } end
    function step(s)
      if choose(1, { "walk", "jump" }) == "walk" then s.at = s.at + 1 elseif roll(3) == 1 then s.at = 3 end
      if s.at >= 3 then win() end
    end)");
  CHECK(solved(game, {"rules.limit=2"}).metrics.at("win").fraction == "5/9");
  CHECK(solved(game).metrics.at("win").fraction == "1");
  check_every_way_agrees(game, {"rules.limit=2"});
  CHECK_THAT(testing::run_alea({"explain", game, "--at", "at=0 step=2"}).out, Says("step=2"));
}

TEST_CASE("a game that has its own max_steps or track keeps them") {
  const LuaGame game(R"(
    max_steps = 2
    track = track or { 1, 2 }
    metrics = { "turns" }
    function start() return { n = 0 } end
    function step(s)
      s.n = s.n + 1
      record("turns", track[2])
      if s.n == 3 * max_steps then finish() end
    end)");
  CHECK(solved(game).metrics.at("turns").value == 12);
  CHECK(solved(LuaGame(R"(
    local track = track or 5
    function start() if track == 5 then win() end end
    function step() end)"))
            .metrics.at("win")
            .value == 1);
}

TEST_CASE("a series keeps its last value, and drops points past its length") {
  const LuaGame game(R"(
    metrics = { { name = "face", series = 4, decimals = 1 }, { name = "never", series = 2 } }
    function start() track("face", 0.5) return {} end
    function step(s)
      local face = roll(3)
      track("face", face)
      if face == 2 then track("face", 0) end
      if face == 3 then finish() end
    end)");
  const Solution exact =
      solved(game, {"metrics.x=face[2] == 2 and face[4] == 3", "show=['face[3][=0]']"});
  CHECK(exact.metrics.at("face[1]").fraction == "1/2");
  CHECK(exact.metrics.at("face[2]").fraction == "2");
  CHECK(exact.metrics.at("face[3]").fraction == "5/3");
  CHECK(exact.metrics.at("face[4]").fraction == "20/9");
  CHECK(exact.metrics.at("face[3][=0]").fraction == "1/3");
  CHECK(exact.metrics.at("x").fraction == "1/9");
  CHECK(exact.metrics.at("never[2]").value == 0);
  check_every_way_agrees(game);
}

TEST_CASE("a series and a total are not mixed up") {
  const auto refusal = [](const std::string& call) {
    const LuaGame game(
        "metrics = { 'n', { name = 'bank', series = 3 } } function step() end function start() " +
        call + " finish() end");
    return testing::refusal([&] { solved(game); });
  };
  CHECK_THAT(refusal("record('bank')"), Says("with track()"));
  CHECK_THAT(refusal("track('n', 1)"), Says("series = 100"));
  CHECK_THAT(refusal("track('bank')"), Says("argument 2 is missing"));
  CHECK_THAT(refusal("track('bank', -1)"), Says("negative = true"));
}

TEST_CASE("equal faces of dice that are rolled together are one outcome") {
  const LuaGame game(R"(
    metrics = { "hits" }
    function start()
      for _, face in ipairs(roll_dice(40, { 1, 1, 0, 0, 0, 0 })) do record("hits", face) end
      for _, face in ipairs(roll_dice(3, { 1, 0, 1 })) do record("hits", face) end
      finish()
    end
    function step() end)");
  CHECK(solved(game).metrics.at("hits").fraction == "46/3");
  check_every_way_agrees(game);
}

}  // namespace
}  // namespace alea::over_time
