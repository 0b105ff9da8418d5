// Games in Lua, as their authors meet them.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <filesystem>

#include "core/text_file.hpp"
#include "sim/simulator.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"
#include "testing/json.hpp"
#include "validate/agreement.hpp"

namespace alea {
namespace {

using testing::LuaGame;

// Its step is the second line.
std::string game_with(const std::string& step, const std::string& top = "") {
  return fmt::format("function start() return {{ n = 0 }} end\nfunction step(s) {} end\n{}", step,
                     top);
}

std::string complaint_of(const char* command, const std::string& source) {
  const LuaGame game(source);
  const testing::Outcome outcome = testing::run_alea({command, game, "--games", "10"});
  CHECK(outcome.status == 2);
  return outcome.errors;
}

// Odd dice, dice with names, dice rolled together, a roll before the first step, and three seats.
constexpr const char* kMotley = R"(
seats = 3
metrics = { "win", { "cash", negative = true, decimals = 2 }, { "hits", by_seat = true, up_to = 3 } }
local BETS = { 0.25, 1.5 }
function start() return { seat = roll(3), left = 4, seen = {} } end
function step(s)
  if s.left == 0 then
    if roll(100) > 30 and s.seen[4] then return win(s.seat) end
    return finish()
  end
  local bet = choose(s.seat, BETS)
  if roll({ "hit", "miss", "miss" }) == "hit" then record("hits", 1, s.seat) end
  record("cash", roll(17) > 9 and bet or -bet)
  s.seen[roll_dice(2, 3)[2] * 2] = true
  s.left = s.left - 2 / 2
  s.seat = s.seat % seats + 1
end)";

TEST_CASE("an own game gives the same digits as written and in tables, and its exact values") {
  const LuaGame game(kMotley);
  const Names settings = GENERATE(
      Names{"players=random"},
      Names{"players=script", testing::script_setting("script",
                                                      "function choose(s, options) return "
                                                      "options[s.seen[6] and 1 or 2] end")});
  Scenario scenario = testing::scenario_of(game, settings);
  const Tally written = testing::played(scenario, 301, 9, sim::Kernel::direct, 1);
  for (const sim::Kernel kernel : sim::available_kernels())
    CHECK(testing::played(scenario, 301, 9, kernel, 3) == written);

  const auto tests = validate::test_games(scenario.measures(), testing::played(scenario, 200'000),
                                          scenario.solve({.variances = true}));
  CHECK(tests.size() > 15);
  CHECK(testing::failures(tests, 1e-6) == Names());
  CHECK_THAT(testing::exact_value(game, {"players=random"}, "cash"), Near(4 * 0.875 * -1 / 17));
}

TEST_CASE("an own game's trace is the game that was played, and its faces replay it") {
  Scenario scenario = testing::scenario_of(LuaGame(kMotley));
  const auto simulator = scenario.simulator();
  Batch batch(scenario.measures().variables.size());
  simulator->sampler(sim::Kernel::scalar, 1)->play(4, {10, 30}, batch);
  for (std::size_t lane = 0; lane < batch.games(); ++lane) {
    const sim::Trace trace = simulator->trace(4, 10 + lane, std::nullopt);
    for (std::size_t v = 0; v < trace.values.size(); ++v)
      REQUIRE(trace.values[v] == batch.column(v)[lane]);
    REQUIRE(simulator->trace(4, 10 + lane, sim::GivenFaces{trace.faces, {}}).lines == trace.lines);
  }
}

// A released seed's games depend on how an own game draws its dice.
TEST_CASE("an own game's seeded playthrough is unchanged") {
  const std::string played = testing::run_alea({"trace", LuaGame(kMotley), "--seed", "1"}).out;
  CHECK(played.substr(played.find("Game 0")) ==
        read_text_file(testing::source_path("games/custom/playthrough.txt")));
}

TEST_CASE("a result holds its Lua game, and is repeated and merged without the file", "[heavy]") {
  const testing::Scratch folder;
  const std::string game = folder.write("mine.lua", kMotley);
  const std::string config = folder.write(
      "c.toml",
      "game = 'mine.lua'\nseed = 3\ngames = 500\nmetric = 'cash'\ncompare = ['random', 'script']\n"
      "strategies.script.source = 'function choose() return 1.5 end'");
  for (const std::string shard : {"1", "2"})
    REQUIRE(testing::run_alea(
                {"compare", config, "--shard", shard + "/2", "--out", folder.path(shard + ".json")})
                .status == 0);
  const std::string whole =
      testing::run_alea({"compare", config, "--format", "csv", "--out", folder.path("all.json")})
          .out;
  std::filesystem::remove(game);

  CHECK_THAT(whole, Says("random - script,cash"));
  CHECK(testing::run_alea({"run", folder.path("all.json"), "--format", "csv"}).out == whole);
  CHECK(
      testing::run_alea({"merge", folder.path("1.json"), folder.path("2.json"), "--format", "csv"})
          .out == whole);
}

TEST_CASE("a config's rules reach the whole script, and are checked as it declares them") {
  const LuaGame game(R"(
rules = { sides = { default = 6, least = 2, help = "of the die" }, bonus = { 1, 2.5 },
          mode = { default = "add", one_of = { "add", "skip" } } }
seats = { 1, 3 }
metrics = { { "sum", decimals = 1 } }
local SIDES, SEATS = rules.sides, seats
function start() return {} end
function step() record("sum", roll(SIDES) * SEATS + (rules.mode == "add" and rules.bonus[2] or 0)) finish() end)");
  CHECK_THAT(testing::exact_value(game, {}, "sum"), Near(6));
  CHECK_THAT(testing::exact_value(game, {"rules.sides=9", "seats=2", "rules.bonus[2]=0.5"}, "sum"),
             Near(10.5));
  CHECK_THAT(testing::exact_value(game, {"rules.mode=skip"}, "sum[>=5.0]"), Near(1.0 / 3));
  CHECK_THAT(testing::refusal([&] { testing::scenario_of(game, {"rules.sides=1"}); }),
             Says("from 2 to"));
  CHECK_THAT(testing::run_alea({"list", game}).out, Says("of the die"));
}

TEST_CASE("an own metric that never varied has an interval of its own size") {
  const LuaGame game(game_with("record('n', 3) finish()", "metrics = { 'n' }"));
  const auto n = testing::json_of({"run", game, "--games", "1e4"})["results"][0]["metrics"]["n"];
  CHECK_THAT(n["high"].get<double>(), Near(3 + (3 * 3.69e-4), 1e-6));
  // A stray game comes up nine times in ten if its chance is ln(10) / games.
  const auto tested = testing::json_of({"validate", game, "--games", "1e4"})["results"][0];
  CHECK_THAT(tested["metrics"]["n"]["detectable"].get<double>(), Near(3 * 2.303e-4, 1e-6));
}

TEST_CASE("init writes a game that runs, and then a config for it") {
  const testing::Scratch folder;
  const std::string game = folder.write("new.lua", "");
  folder.write("new.lua", testing::run_alea({"init", game}).out);
  const std::string config = folder.write("new.toml", testing::run_alea({"init", game}).out);
  const testing::Outcome outcome = testing::run_alea({"validate", config, "--games", "1e4"});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, Says("checks the engine"));
}

TEST_CASE("a game that is too large to list is played directly, and the user is told") {
  const auto [step, why, mean] = GENERATE(table<std::string, std::string, double>({
      {"s.n = s.n * 1000 + roll(1000) if s.n > 1e6 then record('n', s.n % 5) finish() end",
       "too large to list in full", 2},
      {"string.gsub('a', 'a', function() repeat record('n') until roll(3) > 1 end) finish()",
       "a step of its own", 1.5},
  }));
  const LuaGame game(game_with(step, "metrics = { 'n' }"));
  const testing::Outcome outcome =
      testing::run_alea({"run", game, "--games", "4000", "--seed", "1", "--format", "json"});
  CHECK_THAT(outcome.errors, Says("mine is played directly") && Says(why));
  const auto n = nlohmann::json::parse(outcome.out)["results"][0]["metrics"]["n"];
  CHECK_THAT(n["estimate"].get<double>(), Near(mean, 5 * n["stderr"].get<double>()));
}

TEST_CASE("a game that never ends, or grows without bound, is refused", "[heavy]") {
  CHECK_THAT(complaint_of("run", game_with("s.n = roll(2)")),
             Says("may never end: from the start"));
  CHECK_THAT(
      complaint_of("solve",
                   game_with("if s.n == 0 then s.n = roll(3) end if s.n == 1 then win() end")),
      Says("may never end: from n=2"));
  CHECK_THAT(complaint_of("run", game_with("s.n = s.n + 1")), Says("1,000,000 steps, to n="));
  CHECK_THAT(complaint_of("solve", game_with("s.n = s.n + 1 if chance(1e-6) then win() end")),
             Says("grows without bound"));
  CHECK_THAT(complaint_of("run", game_with("s[#s + 1] = 'one more'")),
             Says("the state has grown past"));
  CHECK_THAT(complaint_of("run", game_with("while true do end")),
             Says("mine.lua:2:") && Says("a loop that never ends"));
  CHECK_THAT(
      complaint_of(
          "solve",
          game_with("record('n') if choose(1, { 'more', 'stop' }) == 'stop' then finish() end",
                    "metrics = { { 'n', better = 'higher' } }")),
      Says("does best by choosing more"));
}

TEST_CASE("a slip in a game is named, with its line and its cure") {
  const auto [step, top, line, words] = GENERATE(table<std::string, std::string, int, std::string>({
      {"count = count + 1 win()", "count = 0", 2, "changes the global 'count'"},
      {"s.n = math.random(6)", "", 2, "roll("},
      {"rules.goal = 1 win()", "rules = { goal = 5 }", 2, "changes a table"},
      {"win()", "rules = {} rules.goal = 5", 3, "defaults all at once"},
      {"win()", "local first = roll(6)", 3, "only inside start() and step(s)"},
      {"pcall(roll, 0) win()", "", 2, "sides must be from 1 to 1,000"},
      {"roll(2, 6)", "", 2, "roll_dice(2, 6)"},
      {"roll(2.5)", "", 2, "argument 1 is 2.5"},
      {"choose({ 1, 2 })", "", 2, "choose(seat, {"},
      {"choose(1, {})", "", 2, "options must be from 1"},
      {"choose(1, { 1, 2, [5] = 5 })", "", 2, "must be a plain list"},
      {"roll_dice(2, { hit = 18, miss = 19 })", "", 2, "only roll() takes weights"},
      {"for _ in pairs({ [s] = 1 }) do end", "", 2, "has no order"},
      {"SPARE[1] = 1", "SPARE = {}", 2, "changes a table"},
      {"s.n = gold + 1", "", 2, "keep what must last in s"},
      {"win(2)", "", 2, "the game has 1 seat"},
      {"win()", "seats = 2", 2, "needs a seat"},
      {"win() lose()", "", 2, "after the game has ended"},
      {"win()", "metrics = { 'turns' }", 2, "finish()"},
      {"record('trns')", "metrics = { 'turns' }", 2, "did you mean 'turns'"},
      {"record('n', -1)", "metrics = { 'n' }", 2, "negative = true"},
      {"record('n', 0.5)", "metrics = { 'n' }", 2, "decimals = 2"},
      {"record('n', 1, 1)", "metrics = { 'n' }", 2, "by_seat = true"},
      {"s.f = print", "", 2, "holds a function"},
      {"s.n = 0 / 0", "", 2, "holds NaN"},
      {"return true", "", 2, "must return nothing"},
      {"win()", "metrics = 'win'", 3, "must be a list"},
      {"win()", "metrics = { 'win', 'draw' }", 3, "is taken"},
      {"win()", "metrics = { { 'n', beter = 'lower' } }", 3, "did you mean 'better'"},
      {"win()", "seats = 0", 3, "'seats' must be"},
      {"win()", "rules = { seed = 1 }", 3, "a config's own key"},
      {"win()", "rules = { board = { { 1, 2 } } }", 3, "`local` table"},
  }));
  CAPTURE(step, top);
  CHECK_THAT(complaint_of("run", game_with(step, top)),
             Says(fmt::format("mine.lua:{}:", line)) && Says(words));
}

TEST_CASE("a strategy that cannot play an own game says why") {
  const LuaGame game(kMotley);
  const auto refusal = [&](const Names& settings) {
    return testing::refusal([&] { testing::solved(game, settings); });
  };
  CHECK_THAT(refusal({"players=optimal"}), Says("three or more seats"));
  CHECK_THAT(refusal({"players=script",
                      testing::script_setting("script", "function choose() return 1 end")}),
             Says("at left=4 seat=") && Says(" seen=[]: it returned 1; return 0.25 or 1.5"));
  CHECK_THAT(complaint_of("run", "step = 1"), Says("defines no function start()"));
}

TEST_CASE("a choice is found behind any kind of text or comment") {
  const std::string before = GENERATE("local _ = [[the die's sides]]", "--[==[ it's ]] \n ]==]",
                                      "local _ = [=[ \" ]=]", "--[ it's no block");
  const LuaGame game(before + "\n" +
                     game_with("if choose(1, { 1, 2 }) == 2 then win() else lose() end"));
  CHECK(testing::exact_value(game, {"players=optimal"}, "win") == 1);
}

TEST_CASE("the top of the file sees values, however they are declared") {
  const LuaGame game(game_with("record('n', total + #rules.colours) finish()", R"(
    seats = { 2, 4 }
    rules = { goal = { default = 10, least = 1 }, colours = { default = { "a" }, one_of = { "a", "b" } } }
    metrics = { "n" }
    total = rules.goal // 2
    for _ = 1, seats do total = total + 100 end)"));
  CHECK(testing::exact_value(game, {}, "n") == 206);
  CHECK(testing::exact_value(game, {"seats=3", "rules.goal=20", "rules.colours=[B,a]"}, "n") ==
        312);
  CHECK_THAT(testing::refusal([&] { testing::scenario_of(game, {"rules.colours=[c]"}); }),
             Says(R"(a list, each "a" or "b"; found 'c')"));
}

TEST_CASE("init writes a config that works, whatever text the game holds") {
  const LuaGame game(game_with(
      "finish()",
      R"(rules = { ["my rule"] = { default = 'say "hi"\\', help = "red \27[31m\nmore" } })"));
  const std::string config = testing::run_alea({"init", game}).out;
  CHECK_THAT(config, !Says("\x1b"));
  CHECK(testing::json_on(config, {"solve"})["config"]["rules"]["my rule"] == "say \"hi\"\\");

  const testing::Scratch folder;
  CHECK(
      testing::run_alea({"init", folder.path("new.lua"), "--out", folder.path("new.lua")}).status ==
      0);
  CHECK(
      testing::run_alea({"init", folder.path("new.lua"), "--out", folder.path("new.lua")}).status ==
      2);
  CHECK_THAT(folder.read("new.lua"), Says("function step"));
}

TEST_CASE("very large totals are tested soundly, or refused") {
  const LuaGame large(game_with("record('n', 1e8 + roll(2)) finish()", "metrics = { 'n' }"));
  CHECK(testing::json_of({"validate", large, "--seed", "1"})["verdict"] == "agree");
  CHECK_THAT(
      complaint_of("run", game_with("record('n', 1e9) s.n = s.n + 1 if s.n > 150 then finish() end",
                                    "metrics = { 'n' }")),
      Says("'n' came to more than 100,000,000,000"));
}

TEST_CASE("a precision waits for ten hits, whatever their size or sign") {
  const auto run = [](const std::string& step, const char* precision) {
    const LuaGame game(game_with(step + " finish()", step.find('-') != std::string::npos
                                                         ? "metrics = { { 'n', negative = true } }"
                                                         : "metrics = { 'n' }"));
    return testing::json_of({"run", game, "--seed", "1", "--precision", precision})["results"][0];
  };
  const auto lottery = run("if roll(1000) == 1 then record('n', 10) end", "0.1");
  CHECK(std::stoi(lottery["tallies"]["variables"][0]["sum"].get<std::string>()) >= 10 * 10);
  CHECK(run("record('n', roll({ -1, 1 }))", "0.5")["games"] == 1024);
}

TEST_CASE("run does not wait for a cycle that is slow to solve", "[heavy]") {
  const LuaGame game(
      game_with("local f = roll(6) record('n') if s.n == 1 and f == 1 then return finish() end "
                "s.n = (s.n * s.n * 7 + s.n * 31 + f * f * f * 97 + f * s.n) % 2999",
                "metrics = { 'n' }"));
  CHECK_THAT(testing::run_alea({"run", game, "--games", "10"}).out, Says("take longer to find"));
}

}  // namespace
}  // namespace alea
