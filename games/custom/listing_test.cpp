// What it costs to list a game's states, or to find that they are too many.
#include <fmt/format.h>

#include "core/parallel.hpp"
#include "games/custom/lua/lua_file.hpp"
#include "games/custom/seated.hpp"
#include "script/budget.hpp"
#include "sim/simulator.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea {
namespace {

// Lua's instructions stand in for time, which a test must not measure.
double instructions_in(const std::function<void()>& work) {
  const std::int64_t before = lua::instructions_on_this_thread();
  with_threads(1, work);
  return static_cast<double>(lua::instructions_on_this_thread() - before);
}

constexpr const char* kWideChoice = R"(
rules = { n = 1 }
metrics = { { "points", better = "higher" }, "rolls" }
local LAST = { 0 }
function start() return { last = LAST } end
function step(s)
  if s.done then record("points", s.last[1]) return finish() end
  local options, bonus = {}, roll(2)
  record("rolls")
  for i = 1, rules.n do options[i] = i end
  local taken = choose(1, options)
  s.last[1], s.done, options[1] = s.last[1] + taken % 7 + bonus * roll(2) + options[1], true, 100
end)";

TEST_CASE("a wide choice is listed in time that grows with its options", "[heavy]") {
  const testing::LuaGame game(kWideChoice);
  const auto cost = [&](int options) {
    return instructions_in([&] {
      const Solution at_random =
          testing::solved(game, {fmt::format("rules.n={}", options), "players=random"});
      CHECK(at_random.metrics.at("points").fraction == "25/4");
      CHECK(at_random.metrics.at("rolls").value == 1);
    });
  };
  CHECK(cost(7000) < 15 * cost(700));
  CHECK(testing::exact_value(game, {"rules.n=10000"}, "points") == 9.25);
}

TEST_CASE("a wide choice that cannot be paused, or whose branch fails, is replayed") {
  const auto game_with = [](const char* choice) {
    return testing::LuaGame(fmt::format(R"(metrics = {{ "n" }}
function start() return {{}} end
function step() local options = {{}} for i = 1, 600 do options[i] = i end
  record("n", {}) finish() end)",
                                        choice));
  };
  CHECK(testing::exact_value(game_with("select(2, pcall(choose, 1, options))"), {"players=random"},
                             "n") == 300.5);
  CHECK_THAT(testing::refusal([&] {
               testing::solved(game_with("options[choose(1, options) + 1] + 0"),
                               {"players=random"});
             }),
             Says("mine.lua:4:") && Says("arithmetic on a nil value"));
}

TEST_CASE("a walk with next takes time that grows with the keys") {
  const testing::LuaGame game(R"(rules = { n = 1 } metrics = { "n" }
function start() return {} end
function step()
  local t = {}
  for i = 1, rules.n do t["k" .. i] = 1 end
  for key, value in next, t do record("n", value) t[key] = nil end
  finish()
end)");
  const auto cost = [&](int keys) {
    return instructions_in(
        [&] { CHECK(testing::exact_value(game, {fmt::format("rules.n={}", keys)}, "n") == keys); });
  };
  CHECK(cost(2000) < 20 * cost(200));
}

// Eight counters, of which each step raises one, until one is full.
constexpr const char* kVast = R"(
rules = { height = 30 }
function start() return { at = { 0, 0, 0, 0, 0, 0, 0, 0 } } end
function step(s)
  local dice = roll_dice(3, 8)
  local column = dice[choose(1, { 1, 2, 3 })]
  for _ = 1, 100 do s.at[column] = s.at[column] + 0 end
  s.at[column] = s.at[column] + 1
  if s.at[column] == rules.height then win() end
end)";

TEST_CASE("a game that is far too large is refused from a sample, with the ways to go on") {
  const testing::LuaGame game(kVast);
  CHECK_THAT(testing::refusal([&] { testing::solved(game); }),
             Says("a sample of games shows") && Says("--set players=random") && Says("height"));
  CHECK(testing::exact_value(game, {"rules.height=1"}, "win") == 1);
}

TEST_CASE("trying to make a table costs a small share of a run that gets none", "[heavy]") {
  const std::string counts_its_turns = R"(
metrics = { "turns" }
function start() return { turns = 0, last = 0 } end
function step(s)
  for _ = 1, 500 do s.last = s.last + 0 end
  s.turns, s.last = s.turns + 1, roll(20)
  if s.last == 1 then record("turns", s.turns) finish() end
end)";
  const auto [source, games] =
      GENERATE_COPY(table<std::string, std::uint64_t>({{kVast, 200}, {counts_its_turns, 10'000}}));
  const testing::ScriptsAre counted(Scripts::reference);  // only the sandbox counts instructions
  Scenario scenario = testing::scenario_of(testing::LuaGame(source), {"players=random"});
  std::unique_ptr<sim::Sampler> sampler;
  const double trying = instructions_in(
      [&, n = games] { sampler = scenario.simulator()->sampler(sim::Kernel::automatic, n); });
  Tally tally(sampler->variables());
  const double playing = instructions_in([&, n = games] { sampler->tally(1, {0, n}, tally); });
  CHECK(sampler->kernel() == sim::Kernel::direct);
  CHECK(trying < 0.2 * playing);
}

class OneFace final : public ActionSource {
 public:
  int roll(const Items& /*faces*/) override { return 1; }
  int pick(const Weights& weights) override { return weights.next_possible(); }
  int choose(const Question& /*question*/) override { return 0; }
};

TEST_CASE("a step that rolls on and on keeps only its first moves") {
  const testing::LuaGame file(R"(metrics = { "n" }
function start() for _ = 1, 150000 do record("n", roll(6)) end finish() end
function step() end)");
  const CustomDefinition game = read_lua_game(check({"game", TextFile{}}, std::string(file)));
  const Scores scores({game.metrics}, 1);
  OneFace actions;
  Step step(scores, actions);
  step.play(*game.model({}, 1), "");
  CHECK(step.events().size() == kMostMovesKept);
  CHECK(amount_of(step.recorded(), 0) == 150'000);
}

}  // namespace
}  // namespace alea
