// Weighted rolls, cards, notation, loops within a step, and scripts that mix.
#include <fmt/format.h>

#include <cmath>

#include "sim/simulator.hpp"
#include "testing/catch.hpp"
#include "testing/every_way.hpp"
#include "testing/explanations.hpp"
#include "testing/helpers.hpp"
#include "testing/tiers.hpp"

namespace alea::chance_test {
namespace {

using testing::check_every_way;
using testing::LuaGame;

std::string one_step(const std::string& body) {
  return fmt::format(
      "metrics = {{ 'x', 'win' }}\nfunction start() return {{ deck = {{ 4, 0, 2 }} }} "
      "end\nfunction step(s)\n{}\nend",
      body);
}

ExactValue x_of(const std::string& game, const Names& settings = {}) {
  return testing::solved(game, settings).metrics.at("x");
}

TEST_CASE("chance: each kind of roll has its exact fraction") {
  const auto [amount, mean] = GENERATE(table<std::string, std::string>({
      {"roll{ red = 18, other = 19, none = 0 } == 'red' and 1 or 0", "18/37"},
      {"roll{ [0] = 0.5, [2.5] = 1 / 3, [3] = 1 } * 2", "46/11"},
      {"chance(0.3) and 1 or 0", "3/10"},
      {"chance(1 / 6) and chance(123456, 1000003) and 1 or 0", "20576/1000003"},
      {"(chance(0) and 1 or 0) + (chance(1) and 2 or 0)", "2"},
      {"roll('4d6kh3')", "15869/1296"},
      {"roll('60d6cs>=5')", "20"},
      {"roll('6')", "7/2"},
      {"roll(5003)", "2502"},
      {"roll_dice(1, 1002)[1]", "1003/2"},
      {"draw(s.deck) + draw(s.deck) + s.deck[1]", "6"},
      {"draw(s.deck, 3)[3] * 10 + draw(s.deck, 0)[2] + draw(s.deck, 3)[1]", "12"},
      {"draw({ ace = 4, other = 48 }, 13).ace == 4 and 1 or 0", "11/4165"},
  }));
  CAPTURE(amount);
  const LuaGame game(one_step("record('x', " + amount + ") finish()"));
  CHECK(x_of(game).fraction == mean);
  if (amount != "roll('6')") check_every_way(game);
}

TEST_CASE("chance: a die may have a million sides", "[heavy]") {
  const LuaGame game(one_step("if roll(1000000) <= 123457 then record('x') end finish()"));
  CHECK(x_of(game).fraction == "123457/1000000");
  check_every_way(game);
}

TEST_CASE("chance: a pool is one node, with a branch for each total") {
  const LuaGame game(one_step("record('x', roll('20d6cs>=5')) finish()"));
  CHECK(testing::traced(game, {}, {8}).values[0] == 7);
  CHECK_THAT(testing::refusal([&] { testing::traced(game, {}, {22}); }), Says("from 1 to 21"));
}

// About one game in a thousand here takes a draw that the table leaves out.
TEST_CASE("chance: games that leave a table are played again") {
  const LuaGame game(R"(metrics = { "x" }
function start() return { n = 0 } end
function step(s)
  if chance(math.exp(-s.n / 50)) then record("x") end
  s.n = s.n + 1
  if s.n == 150 then finish() end
end)");
  check_every_way(game);
  CHECK_THAT(x_of(game).value, Near((1 - std::exp(-3)) / (1 - std::exp(-0.02)), 1e-11));
}

TEST_CASE("chance: a misuse names its line and its cure") {
  const auto [call, cure] = GENERATE(table<std::string, std::string>({
      {"chance(30)", "chance(30, 100)"},
      {"chance(3, 2)", "not from 0 to 1"},
      {"chance(0 / 0)", "from 0 to 1"},
      {"chance()", "one number or two"},
      {"roll{ a = -1, b = 2 }", "negative"},
      {"roll{ a = 0 }", "every weight is 0"},
      {"roll{ 'a', b = 1 }", "holds a string"},
      {"roll{ [{}] = 1 }", "no order"},
      {"roll('2d6 +')", "column 6"},
      {"roll('d1!')", "never ends"},
      {"roll(1000001)", "1 to 1,000,000"},
      {"roll('500d1000kh250')", "too large to count"},
      {"draw(s.deck, 7)", "6 cards left"},
      {"draw({})", "0 cards left"},
      {"draw({ 'ace', 'king' })", "table.remove"},
      {"draw({ a = 1.5 })", "whole number"},
      {"draw(s.deck, -1)", "0 or more"},
      {"draw(metrics)", "holds a string"},
      {"pcall(draw, s.deck, 9) draw(s.deck)", "too few"},
      {"finish() chance(0.5)", "after the game has ended"},
  }));
  const LuaGame game(one_step(call + " finish()"));
  CHECK_THAT(testing::refusal([&] { x_of(game); }), Says("line 4") && Says(cure));
}

TEST_CASE("chance: a deck from the top of the file starts whole in every game") {
  const LuaGame game(R"(metrics = { "x" }
local DECK = { a = 3, b = 5 }
function start() return { deck = DECK } end
function step(s) record("x") if draw(s.deck) == "a" then finish() end end)");
  Scenario scenario = testing::scenario_of(game);
  CHECK_THAT(scenario.solve({.most_steps = 1e7}).metrics.at("x").value, Near(2.25));
  const Tally on_a_table = testing::played(scenario, 2000);
  const testing::ScriptsAre reference(Scripts::reference);
  Scenario plain = testing::scenario_of(game);
  CHECK(on_a_table == testing::played(plain, 2000, 1, sim::Kernel::direct));
}

TEST_CASE("chance: a game that has its own draw or chance keeps it") {
  const std::string body = GENERATE("chance = 3 local p = chance record('x', p)",
                                    "function draw() return 3 end record('x', draw())",
                                    "local function chance() return 3 end record('x', chance())",
                                    "record('x', draw or 3)");
  CHECK(x_of(LuaGame(one_step(body + " finish()"))).fraction == "3");
}

TEST_CASE("loops: a step that comes back to a roll is solved, in fractions") {
  const auto [body, mean] = GENERATE(table<std::string, std::string>({
      {"repeat record('x') until roll(6) == 6", "6"},
      {"local function two() record('x') return roll(6) + roll(6) end local point = two() repeat "
       "local r = two() until r == point or r == 7",
       "11923/2310"},
      {"local n = 0 for _ = 1, 20 do if roll(6) >= 5 then n = n + 1 end end record('x', n)",
       "20/3"},
      // Calls on one line, and a global, must be told apart.
      {"repeat until chance(0.5) record('x') repeat until chance(0.5) record('x', 10)", "11"},
      {"odd = false while chance(0.5) do odd = not odd end if odd then record('x') end", "1/3"},
      {"for key in pairs({ [1] = 0, [5] = 0 }) do pcall(function() while roll(2) == 1 do "
       "record('x', key) end end) end",
       "6"},
  }));
  CAPTURE(body);
  const LuaGame game(one_step(body + " finish()"));
  CHECK(x_of(game).fraction == mean);
  check_every_way(game);
}

TEST_CASE("loops: a choice within a loop is played well, and explained") {
  const LuaGame game(R"(metrics = { { name = "x", better = "higher" } }
function start() return {} end
function step(s)
  repeat
    s.face = roll(6)
    if s.face == 1 then return finish() end
  until choose(1, { "again", "stop" }) == "stop"
  record("x", s.face)
  finish()
end)");
  CHECK(x_of(game).fraction == "15/4");
  check_every_way(game);
  CHECK_THAT(testing::number_of(testing::options_at(game, {}, "face=3"), "again", "x"), Near(3.75));
}

TEST_CASE("loops: a player may wait within a step") {
  const LuaGame game(
      one_step("while choose(1, { 'wait', 'go' }) == 'wait' do record('x') end if chance(0.25) "
               "then win() else lose() end"));
  CHECK(testing::solved(game).metrics.at("win").fraction == "1/4");
  CHECK(x_of(game, {"players=random"}).fraction == "1");
}

TEST_CASE("loops: a game with no last state is solved to a stated bound") {
  const auto [body, mean] = GENERATE(table<std::string, double>({
      {"s.n = (s.n or 0) + 1 if roll(3) == 3 then record('x', s.n) finish() end", 3},
      {"local total = 0 repeat local face = roll(4) total = total + face until face < 4 "
       "record('x', total) finish()",
       10.0 / 3},
      {"s.n = (s.n or 2) + (chance(0.25) and 1 or -1) record('x') if s.n == 0 then finish() end",
       4},
      {"record('x', roll('d6!')) finish()", 4.2},
  }));
  CAPTURE(body);
  const LuaGame game(one_step(body));
  Scenario scenario = testing::scenario_of(game);
  const Solution solved = scenario.solve({.fractions = true, .most_steps = 1e8});
  CHECK_THAT(solved.metrics.at("x").value, Near(mean));
  CHECK(solved.metrics.at("x").fraction.empty());
  CHECK_THAT(join(solved.notes), Says("leave out the rarest games"));
  CHECK(testing::played(scenario, 5000) == testing::played(scenario, 5000, 1, sim::Kernel::direct));
}

TEST_CASE("loops: a fair walk with no limit is not taken for one whose chances vanish") {
  const LuaGame game(one_step("s.n = (s.n or 1) + 2 * roll(2) - 3 if s.n == 0 then finish() end"));
  CHECK_THAT(testing::refusal([&] { testing::scenario_of(game).solve({.most_steps = 1e8}); }),
             Says("too large"));
}

TEST_CASE("loops: a fault deep within one names the user's own line, and does not stop a run") {
  const LuaGame game(
      one_step("local n = 0\nrepeat n = n + 1\nif n == 300 then error('no') end until roll(2) == 2 "
               "finish()"));
  CHECK_THAT(testing::refusal([&] { x_of(game); }), Says("line 6"));
  CHECK(testing::run_alea({"run", game, "--games", "100", "--kernel", "scalar"}).status == 0);
}

constexpr const char* kPennies = R"(seats = 2
metrics = { "win" }
function start() return {} end
function step(s)
  s.first = choose(1, { 1, 2, 3 })
  s.second = choose(2, { 1, 2, 3 })
  win(roll(6) <= s.first + 3 * (s.first == s.second and 0 or 1) and 1 or 2)
end)";

TEST_CASE("mixing: a script's rolls are weighed exactly, and its best response is found") {
  const auto [choice, wins] = GENERATE(table<std::string, std::string>({
      {"chance(0.3) and 1 or 3", "2/5"},
      {"roll(options)", "1/3"},
      {"roll{ [1] = 1, [3] = 99999 }", "149999/300000"},
      {"roll('2d2') - 1", "1/3"},
      {"roll(2) == 1 and 1 or chance(1, 3) and 2 or 3", "11/36"},
  }));
  CAPTURE(choice);
  const LuaGame game(kPennies);
  const Names seated = {
      "players=[mine,best_response]", "strategies.mine.kind=script",
      testing::script_setting("mine", "function choose(s, options) return " + choice + " end")};
  CHECK(testing::solved(game, seated).metrics.at("win[1]").fraction == wins);
  check_every_way(game, seated);
}

TEST_CASE("mixing: explain shows the chances, and charges each mistake by its own") {
  const LuaGame game(kPennies);
  const Names seated = {
      "players=[mine,optimal]", "strategies.mine.kind=script",
      testing::script_setting("mine", "function choose() return chance(0.3) and 1 or 3 end")};
  const Explanation sections = testing::scenario_of(game, seated).explain();
  CHECK(sections[0].rows[0][1] == Cell("1 (30%), 3 (70%)"));
  CHECK_THAT(std::get<double>(sections[1].rows[0].back()), Near(0.1));
}

TEST_CASE("mixing: a script that loops is simulated, and not solved") {
  const LuaGame game(kPennies);
  const Names seated = {
      "players=mine", "strategies.mine.kind=script",
      testing::script_setting(
          "mine", "function choose() local i repeat i = roll(6) until i <= 3 return i end")};
  Scenario scenario = testing::scenario_of(game, seated);
  CHECK(testing::played(scenario, 100).games == 100);
  CHECK_THAT(testing::refusal([&] { scenario.solve({}); }), Says("no loop"));
}

// With one decision in a game, a mixture's value is that mixture of the two pure values.
TEST_CASE("mixing: a script for a built-in game may mix too") {
  const auto [game, rules, metric, script] =
      GENERATE(table<std::string, Names, std::string, std::string>({
          {"duel",
           {"seats=1", "rules.rolls=2"},
           "sum",
           "function keep(s) return $ and s.dice or { s.dice[2] } end"},
          {"yahtzee-attempt",
           {"rules.rolls=2", "rules.dice=3"},
           "success",
           "function keep(s) return $ and {} or { s.dice[1], s.dice[2] } end"},
          {"yahtzee",
           {"rules.rolls=2", "rules.boxes=[chance]"},
           "score",
           "function keep(s) return $ and {} or { s.dice[5] } end"},
          {"monopoly-turns",
           {"rules.turns=1", "rules.start=40"},
           "rolls",
           "function leave_jail(s) return $ end"},
          {"bargaining",
           {"rules.rounds=1"},
           "payoff[1]",
           "function offer(s) return $ and 0.2 or 0.7 end function respond(s) return 'accept' end"},
      }));
  const auto seated = [&, own = rules, source = script](const std::string& test) {
    return testing::with(
        own, {"players=script", testing::script_setting("script", join(split(source, '$'), test))});
  };
  CAPTURE(game);
  const double yes = testing::exact_value(game, seated("true"), metric);
  const double no = testing::exact_value(game, seated("false"), metric);
  REQUIRE(yes != no);
  for (const auto& [test, chance] :
       {std::pair("chance(math.exp(-1))", std::exp(-1)), {"roll(4) == 1", 0.25}}) {
    Scenario scenario = testing::scenario_of(game, seated(test));
    const Solution solved = scenario.solve({.variances = true});
    CHECK_THAT(solved.metrics.at(metric).value, Near((chance * yes) + ((1 - chance) * no), 1e-9));
    const Tally direct = testing::played(scenario, 20'000, 1, sim::Kernel::direct);
    CHECK(testing::failures(validate::test_games(scenario.measures(), direct, solved), 1e-6) ==
          Names());
    CHECK(testing::played(scenario, 20'000, 1, sim::available_kernels().back()) == direct);
    CHECK_FALSE(scenario.explain().empty());
  }
}

TEST_CASE("mixing: a Monopoly script's draws leave the dice alone") {
  const auto played = [](const std::string& answer) {
    Scenario scenario = testing::scenario_of(
        "monopoly",
        {"rules.max_rounds=10", "players=script",
         testing::script_setting("script", "function buy(s) return " + answer + " end")});
    return testing::played(scenario, 50);
  };
  CHECK(played("roll(6) > 0") == played("true"));
  CHECK_FALSE(played("chance(0.5)") == played("true"));
}

}  // namespace
}  // namespace alea::chance_test
