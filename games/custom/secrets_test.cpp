// Games that define seen_by().
#include <fmt/format.h>

#include <cmath>

#include "testing/catch.hpp"
#include "testing/every_way.hpp"
#include "testing/explanations.hpp"
#include "testing/helpers.hpp"
#include "testing/tiers.hpp"

namespace alea::secrets_test {
namespace {

using Catch::Contains;
using testing::LuaGame;

std::string script_setting(const std::string& name, const std::string& source) {
  return fmt::format("strategies.{}={{ kind = 'script', source = '''{}''' }}", name, source);
}

std::string kuhn() { return testing::source_path("configs/kuhn/kuhn.lua"); }
std::string liars_dice() { return testing::source_path("configs/liars-dice/liars-dice.lua"); }

constexpr const char* kLeduc = R"(
seats = 2
metrics = { { name = "chips", better = "higher", negative = true } }
function start()
  local deck = { 2, 2, 2 }
  return { cards = { draw(deck), draw(deck) }, deck = deck, put = { 1, 1 }, round = "" }
end
function seen_by(s, seat) return { card = s.cards[seat], board = s.board, put = s.put, round = s.round } end
local function rank(s, seat) return s.cards[seat] + (s.cards[seat] == s.board and 10 or 0) end
function step(s)
  local seat, options = #s.round % 2 + 1, { "c" }
  if s.put[seat] < s.put[3 - seat] then table.insert(options, "f") end
  if not s.round:find("rr") then table.insert(options, "r") end
  local move = choose(seat, options)
  if move == "f" then record("chips", seat == 1 and -s.put[1] or s.put[2]) return finish() end
  s.round, s.put[seat] = s.round .. move, s.put[3 - seat] + (move == "c" and 0 or s.board and 4 or 2)
  if move == "r" or #s.round == 1 then return end
  if not s.board then s.board, s.round = draw(s.deck), "" return end
  if rank(s, 1) ~= rank(s, 2) then record("chips", rank(s, 1) > rank(s, 2) and s.put[1] or -s.put[1]) end
  finish()
end)";

// One seat has to name a die of three sides. `middle` runs before it does.
std::string guessing(const std::string& view, const std::string& middle = "") {
  return fmt::format(R"(
function start() return {{ die = roll(3), a = {{ 1 }}, b = {{ 1 }} }} end
function seen_by(s, seat) {} end
function step(s)
  {}
  if choose(1, {{ 1, 2, 3 }}) == s.die then win() else lose() end
end)",
                     view, middle);
}

std::string both_choose(const std::string& header, const std::string& ending) {
  return fmt::format(R"(seats = 2
{}
function start() return {{}} end
function seen_by() return {{}} end
function step(s)
  local a, b = choose(1, {{ 1, 2 }}), choose(2, {{ 1, 2 }})
  {}
end)",
                     header, ending);
}

void check_bounds(const Solution& solution, double value, double gap) {
  const double low = solution.metrics.at("bound[low]").value;
  const double high = solution.metrics.at("bound[high]").value;
  CHECK(low <= value);
  CHECK(value <= high);
  CHECK(high - low <= gap);
}

Solution with_bounds(const std::string& game, const Names& settings = {}) {
  return testing::scenario_of(game, settings).solve({.fractions = true, .solved_metrics = true});
}

std::string refusal_of(const std::string& game, const Names& settings = {}) {
  return testing::refusal([&] { testing::solved(game, settings); });
}

TEST_CASE("secrets: Kuhn poker is worth -1/18") {
  const Solution solution = with_bounds(kuhn());
  CHECK(solution.metrics.at("chips").fraction == "-1/18");
  check_bounds(solution, -1.0 / 18, 1e-10);
}

TEST_CASE("secrets: Leduc poker is worth -0.0856064") {
  const Solution solution = with_bounds(LuaGame(kLeduc));
  CHECK(std::abs(solution.metrics.at("chips").value + 0.0856064) < 5e-8);
  check_bounds(solution, solution.metrics.at("chips").value, 1e-8);
}

TEST_CASE("secrets: Liar's Dice with one die each is worth -7/258", "[heavy]") {
  const Solution solution = with_bounds(liars_dice());
  check_bounds(solution, 251.0 / 516, 1.1e-5);
  check_bounds(solution, solution.metrics.at("win[1]").value, 1.1e-5);
}

TEST_CASE("secrets: the solver's tolerance is not taken for play") {
  // Goofspiel with three cards is symmetric, and its equilibria have simple chances.
  const LuaGame game(R"(seats = 2
    function start() return { hands = { { 1, 2, 3 }, { 1, 2, 3 } }, prizes = { 1, 1, 1 }, lead = 0 } end
    function seen_by(s) return s end
    local function take(hand, card)
      for i = #hand, 1, -1 do if hand[i] == card then table.remove(hand, i) end end
    end
    function step(s)
      s.prize = draw(s.prizes)
      local a, b = choose(1, s.hands[1]), choose(2, s.hands[2])
      take(s.hands[1], a) take(s.hands[2], b)
      s.lead = s.lead + (a > b and s.prize or a < b and -s.prize or 0)
      if #s.hands[1] > 0 then return end
      if s.lead == 0 then finish() else win(s.lead > 0 and 1 or 2) end
    end)");
  const Solution solution = testing::solved(game);
  CHECK(!solution.metrics.at("win[1]").fraction.empty());
  CHECK(solution.metrics.at("win[1]").fraction == solution.metrics.at("win[2]").fraction);
}

TEST_CASE("secrets: a search that stops early says so, and its bounds still hold") {
  const double value = testing::exact_value(liars_dice(), {"rules.sides=5"}, "win[1]");
  Scenario early = testing::scenario_of(
      liars_dice(),
      {"rules.sides=5", "players=quick", "strategies.quick={kind='optimal', iterations=5}"});
  const Solution solution = early.solve({.solved_metrics = true});
  check_bounds(solution, value, 1);
  CHECK(solution.metrics.at("bound[high]").value - solution.metrics.at("bound[low]").value > 0.01);
  CHECK_THAT(join(early.notes()), Contains("raise the strategy's `iterations`"));
}

TEST_CASE("secrets: choices that are not shown are simultaneous") {
  const LuaGame game(both_choose("", "win(chance(({ { 9, 2 }, { 3, 6 } })[a][b], 10) and 1 or 2)"));
  CHECK(testing::solved(game).metrics.at("win[1]").fraction == "12/25");
  // Against 1 in a quarter of the games, the second seat holds the first to 4.5 in 10.
  CHECK(testing::solved(
            game, {"players=['mine', 'best_response']",
                   script_setting("mine", "function choose() return chance(0.25) and 1 or 2 end")})
            .metrics.at("win[1]")
            .fraction == "9/20");
}

TEST_CASE("secrets: a seat knows what it saw, its options and its choices, and nothing else") {
  const auto [view, middle, wins] = GENERATE(table<std::string, std::string, std::string>({
      {"return {}", "", "1/3"},
      {"return { s.die }", "", "1"},
      {"return { low = s.die == 1 }", "", "2/3"},
      {"return { s.shown }", "s.shown = s.die choose(1, { 'a', 'b' }) s.shown = nil", "1"},
      {"return { s.shown }", "s.shown = s.die choose(1, { 'a' }) s.shown = nil", "1"},
      {"return { s.shown }", "s.shown = s.die s.shown = nil", "1/3"},
      {"return {}", "choose(1, { 'a', s.die == 1 and 'b' or 'c' })", "2/3"},
      {"return {}", "if s.die == 1 then choose(1, { 'a', 'b' }) end", "2/3"},
      {"return {}", "s.die = choose(1, { 1, 2, 3 })", "1"},
      {"return { s.die == 1 and 2 or 2.0 }", "", "1/3"},
      {"return { s.a, s.die == 1 and s.a or s.b }", "", "1/3"},
      {"return { s.die == 1 and '1,2' or { 1, 2 } }", "", "2/3"},
      {"s.die = 1 return {}", "", "1/3"},
      // The chances of 1, 2 and 3 become 1/2, 1/2 and 0.
      {"return {}", "while s.die == 3 do s.die = roll(3) end", "1/2"},
  }));
  CAPTURE(view, middle);
  const Solution solution = with_bounds(LuaGame(guessing(view, middle)));
  const ExactValue& win = solution.metrics.at("win");
  CHECK(win.fraction == wins);
  check_bounds(solution, win.value, 1e-10);
}

TEST_CASE("secrets: no route tells a script the die") {
  const auto [view, script] = GENERATE(table<std::string, std::string>({
      {"return {}", "return s.die or 1"},
      {"return {}", "return rolled[1] or chosen[1] or 1"},
      {"return { s.a, s.die == 2 and s.a or s.b }", "return s[1] == s[2] and 2 or 1"},
      {"return { s.a, s.die == 2 and s.a or s.b }", "s[1][1] = 2 return s[2][1]"},
      {"return { s.a }", "s[1][1] = 2 return 1"},
      {"local seen = s s.die = nil return seen", "return s.die or 1"},
      {"return { s.die == 2 and 0.0 or 0 }", "return math.type(s[1]) == 'float' and 2 or 1"},
      {"return { x = s.die == 2 and -0.0 or 0.0 }", "return 1 / s.x < 0 and 2 or 1"},
      {"return {}", "return roll(3)"},
  }));
  CAPTURE(view, script);
  const LuaGame game(
      guessing(view, "s.die = roll(3) choose(1, { 1, 2, 3 }) assert(s.a[1] == 1 and s.die)"));
  const Names settings = {
      "players=mine", script_setting("mine", "function choose(s, options, seat, rolled, chosen) " +
                                                 script + " end")};
  for (const Scripts way : {Scripts::reference, Scripts::interpreted}) {
    const testing::ScriptsAre scripts(way);
    CHECK(testing::solved(game, settings).metrics.at("win").fraction == "1/3");
  }
  CHECK(testing::played_as(Scripts::interpreted, game, settings, 100).given_up == 0);
  const auto choice_with = [&](int die) {
    const std::string line = testing::traced(game, settings, {1, die}).lines.back();
    const std::size_t at = line.rfind("sees");
    return line.substr(at, line.find(';', at) - at);
  };
  CHECK(choice_with(1) == choice_with(2));
}

TEST_CASE("secrets: every way of playing has the same digits, and agrees with the solver") {
  const Names settings = GENERATE(
      Names{"players=optimal"}, Names{"players=['optimal', 'random']"},
      Names{"players=['best_response', 'optimal']"}, Names{"players=['mine', 'best_response']"},
      Names{"players=['mine', 'optimal']"}, Names{"players=['random', 'mine']"});
  CAPTURE(settings);
  const Names all = testing::with(
      settings, {"rules.sides=3", script_setting("mine", R"(function choose(s, options)
        return options[(s.dice[1] > 1 and chance(0.7) and s.bid < 20) and 2 or 1] end)")});
  testing::check_every_way(liars_dice(), all);
}

TEST_CASE("secrets: compiled scripts play five dice as Lua does", "[heavy]") {
  const Names settings = {"rules.dice=5", "players=mine", script_setting("mine", R"(
      function choose(s, options) table.sort(s.dice, function(a, b) return a > b end)
        return options[s.bid < 40 and s.dice[1] + roll(2) or 1] end)")};
  const auto compiled = testing::played_as(Scripts::compiled, liars_dice(), settings, 300);
  CHECK(compiled.was_compiled);
  CHECK(compiled.given_up == 0);
  CHECK(testing::first_difference(
            compiled, testing::played_as(Scripts::reference, liars_dice(), settings, 300)) == "");
}

TEST_CASE("secrets: seats that are not opposed have best responses, and no `optimal`") {
  const LuaGame dilemma(
      both_choose("metrics = { { name = 'years', by_seat = true, better = 'lower' } }",
                  "record('years', ({ { 1, 5 }, { 2, 4 } })[a][b], 1) record('years', a == 2 and 9 "
                  "or 0, 2) finish()"));
  CHECK_THAT(refusal_of(dilemma), Contains("the seats are not opposed"));
  // Choosing 2 would cost the other seat far more, and this one a year.
  const Solution reply =
      testing::solved(dilemma, {"players=['best_response', 'one']",
                                script_setting("one", "function choose() return 1 end")});
  CHECK(reply.metrics.at("years[1]").fraction == "1");

  const LuaGame pennies(
      both_choose("metrics = { { name = 'coins', by_seat = true, better = 'higher' } }",
                  "record('coins', 4, a == b and 1 or 2) finish()"));
  CHECK(testing::solved(pennies).metrics.at("coins[2]").fraction == "2");
}

TEST_CASE("secrets: three seats are solved under fixed strategies") {
  const LuaGame game(R"(seats = 3
    function start() return { dice = { roll(2), roll(2), roll(2) } } end
    function seen_by(s, seat) return { die = s.dice[seat] } end
    function step(s)
      for seat = 1, 3 do
        if choose(seat, { 1, 2 }) == s.dice[seat % 3 + 1] then return win(seat) end
      end
      finish()
    end)");
  const Solution solution = testing::solved(
      game, {"players=mine", script_setting("mine", "function choose(s) return s.die end")});
  // If the first two dice differ, and the last two, then the first and the last are alike.
  CHECK(solution.metrics.at("win[3]").fraction == "1/4");
  CHECK_THAT(refusal_of(game, {"players=optimal"}), Contains("three or more seats"));
}

TEST_CASE("secrets: a game that is too large is refused with its size") {
  CHECK_THAT(refusal_of(liars_dice(), {"rules.dice=5"}),
             Contains("histories") && Contains("--set players=random"));
  const std::string ending = "if a ~= b then win(a) end";
  CHECK_THAT(refusal_of(LuaGame(both_choose("", ending))), Contains("set a small `max_steps`"));
  CHECK(testing::solved(LuaGame(both_choose("max_steps = 3", ending))).metrics.contains("win[1]"));
}

TEST_CASE("secrets: a fault in seen_by is the game's") {
  const auto [view, message] = GENERATE(table<std::string, std::string>({
      {"return s.die", "must return a table"},
      {"return { roll(2) }", "only inside start() and step(s)"},
      {"return { print }", "gave a function"},
      {"return { [s.a] = 1 }", "neither text nor a whole number"},
      {"local t = {} t.t = t return t", "holds itself"},
      {"return { s.none.x }", "line 3, in seen_by(s, 1)"},
  }));
  const LuaGame game(guessing(view));
  CHECK_THAT(refusal_of(game), Contains(message));
  CHECK_THAT(
      refusal_of(game, {"players=mine", script_setting("mine", "function choose() return 1 end")}),
      Contains(message));
}

TEST_CASE("secrets: a seen_by that alea cannot see gets a warning") {
  const std::string start = GENERATE("local function seen_by", "function seenby");
  const LuaGame game("function start() return {} end\n" + start +
                     "() return {} end\nfunction step() choose(1, { 1, 2 }) win() end");
  CHECK_THAT(join(testing::scenario_of(game).notes()), Contains("so nothing is secret"));
}

TEST_CASE("secrets: explain gives the mixed strategy, and how exploitable a script is") {
  const Explanation optimal = testing::scenario_of(kuhn()).explain();
  // The second seat has only one equilibrium strategy.
  const std::string rows =
      join(testing::lines_of(testing::section_on("plays, in seat 2", optimal)));
  CHECK_THAT(rows, Contains("card=jack facing=check | check (66.7%), bet (33.3%)"));
  CHECK_THAT(rows, Contains("card=queen facing=bet | fold (66.7%), call (33.3%)"));

  const Section honest =
      testing::section_on("How exploitable honest", testing::shipped("kuhn/honest").explain());
  // The first seat bluffs with the jack, and wins 1/6 in place of -1/18.
  CHECK_THAT(honest.text, Contains("exploitable by 0.222222"));
  CHECK_THAT(join(testing::lines_of(honest)), Contains("card=queen facing=bet | fold | call"));
}

TEST_CASE("secrets: explain --at values the options over all that the seat cannot see") {
  const Section section =
      testing::options_at(kuhn(), {"players=random"}, "card=queen facing=check");
  CHECK(std::abs(testing::number_of(section, "check", "chips")) < 1e-15);
  // Half the bets are folded to, and the calls break even. Chips are the first seat's.
  CHECK(std::abs(testing::number_of(section, "bet", "chips") + 0.5) < 1e-15);
}

}  // namespace
}  // namespace alea::secrets_test
