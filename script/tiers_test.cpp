// The machine, compiled or not, does what Lua's own interpreter does.
#include "testing/tiers.hpp"

#include <fmt/format.h>

#include "testing/catch.hpp"
#include "testing/json.hpp"
#include "testing/random_game.hpp"

namespace alea::tiers_test {
namespace {

using testing::first_difference;
using testing::GamesPlayed;
using testing::LuaGame;
using testing::played_as;

Names playing(const std::string& script) {
  return {"players=script", testing::script_setting("script", script)};
}

void check_operations(std::uint64_t games) {
  const std::string game = testing::source_path("script/vm/operations_test.lua");
  const GamesPlayed judged = played_as(Scripts::reference, game, {}, games);
  for (const Scripts way : {Scripts::interpreted, Scripts::compiled}) {
    const GamesPlayed played = played_as(way, game, {}, games);
    CHECK(first_difference(played, judged) == "");
    CHECK(played.was_compiled == (way == Scripts::compiled));
    CHECK(played.given_up < games / 4);
  }
}

TEST_CASE("operators and the library give Lua's results on awkward values") {
  check_operations(4000);
}
TEST_CASE("operators and the library give Lua's results on many more values", "[heavy]") {
  check_operations(60'000);
}

void check_unusual_games(Scripts way, std::uint64_t first, std::uint64_t last) {
  constexpr std::uint64_t kGames = 12;
  const Names players = playing(testing::random_games_strategy());
  std::uint64_t given_up = 0;
  std::uint64_t compared = 0;
  for (std::uint64_t seed = first; seed < last; ++seed) {
    const std::string source = testing::random_game(seed, testing::Habits::also_unusual);
    CAPTURE(seed, source);
    const LuaGame game(source);
    const GamesPlayed judged = played_as(Scripts::reference, game, players, kGames);
    GamesPlayed played;
    const std::string refusal =
        testing::refusal([&] { played = played_as(way, game, players, kGames); });
    if (!refusal.empty()) {
      CHECK_THAT(refusal, Says("cannot be compiled"));
      continue;
    }
    REQUIRE(first_difference(played, judged) == "");
    compared += kGames;
    given_up += played.given_up;
  }
  CHECK(compared - std::min(compared, given_up) > (last - first) * kGames / 3);
}

TEST_CASE("unusual random games go as in Lua's own interpreter, errors and all") {
  check_unusual_games(Scripts::interpreted, 0, 40);
  check_unusual_games(Scripts::compiled, 0, 6);
}

TEST_CASE("many more unusual random games do", "[heavy]") {
  check_unusual_games(Scripts::interpreted, 40, 400);
  check_unusual_games(Scripts::compiled, 6, 16);
}

TEST_CASE("a script that passes a limit is stopped as Lua's own interpreter stops it") {
  const auto [work, words] = GENERATE(table<std::string, std::string>({
      {"local t = {} while true do t[#t + 1] = ('x'):rep(999) .. #t end", "64 MiB"},
      {"local function f() return 1 + f() end f()", "64 MiB"},
      {"s.log = {} for i = 1, 9000 do s.log[i] = 0.5 end return", "30,000 bytes"},
      {"s.x = 0 / 0 return", "NaN"},
      {"s.x = math.floor return", "holds a function"},
  }));
  const LuaGame game(fmt::format(
      "function start() return {{}} end\nfunction step(s) if roll(4) == 1 then {} end win() end",
      work));
  const GamesPlayed judged = played_as(Scripts::reference, game, {}, 4);
  CHECK_THAT(join(judged.outcomes), Says(words));
  CHECK(first_difference(played_as(Scripts::interpreted, game, {}, 4), judged) == "");
}

TEST_CASE("compiled code cannot loop for ever", "[heavy]") {
  const LuaGame game("function start() while roll(3) > 0 and true do end end function step() end");
  CHECK_THAT(testing::run_alea({"run", game, "--scripts", "compiled"}).errors, Says("never ends"));
}

TEST_CASE("long scripts that differ only in a rare branch do not share their compiled code",
          "[heavy]") {
  std::string unused;
  for (int function = 0; function < 12; ++function) {
    unused += fmt::format("function f{}(x) ", function);
    for (int line = 0; line < 1640; ++line) unused += "x = x + 1 ";
    unused += "return x end\n";
  }
  for (const int amount : {7, 9}) {
    std::string step = "local x = 0 ";
    for (int line = 0; line < 600; ++line) step += "x = x + 1 ";
    const LuaGame game(
        fmt::format("metrics = {{ 'x' }} {} function start() return {{}} end "
                    "function step() {} if roll(50) == 1 then record('x', {}) end finish() end",
                    unused, step, amount));
    CHECK(first_difference(played_as(Scripts::compiled, game, {}, 500),
                           played_as(Scripts::reference, game, {}, 500)) == "");
  }
}

TEST_CASE("a strategy may change what it is shown, and the game does not see that") {
  const LuaGame game(R"(metrics = { "n" }
function start() return { row = { 1, 2, 3 }, left = 3 } end
function step(s)
  local options = { { 1 }, { 2 }, { roll(6) } }
  local taken = choose(1, options)
  record("n", 1000 * taken[1] + 100 * #options + 10 * #s.row + options[1][1] + (s.extra or 0))
  s.left = s.left - 1
  if s.left == 0 then finish() end
end)");
  const Names players = playing(R"(function choose(s, options, _, rolled)
  s.extra, s.left = table.remove(s.row), nil
  options[1][1] = rolled[1] + #s.row
  table.sort(options, function(a, b) return a[1] > b[1] end)
  return table.remove(options, 1)
end)");
  const GamesPlayed played = played_as(Scripts::interpreted, game, players, 50);
  CHECK(first_difference(played, played_as(Scripts::reference, game, players, 50)) == "");
  CHECK(played.given_up == 0);
}

TEST_CASE("a long game keeps its state while its garbage and its strings are collected") {
  const LuaGame game(R"(metrics = { "n" }
function start() local unit = {} return { steps = 0, unit = unit, of = { [unit] = "first" } } end
function step(s)
  s.steps, s.garbage = s.steps + 1, { s.steps, {}, ("-"):rep(200) .. s.steps .. roll(1000) }
  s.of[s.unit] = s.garbage[3]:sub(-5) .. s.of[s.unit]:sub(1, 2)
  record("n", s.of[s.unit]:byte(1) + s.of[s.unit]:byte(-1))
  if s.steps == 6000 then finish() end
end)");
  const GamesPlayed played = played_as(Scripts::interpreted, game, {}, 1);
  CHECK(played.outcomes == played_as(Scripts::reference, game, {}, 1).outcomes);
  CHECK(played.given_up == 0);
}

TEST_CASE("a warning is given once, and the machine then plays on") {
  const LuaGame game(R"(rules = { a = 1 }
function start() return {} end
function step() total = roll(6) if DEBUG or rules.b or total > 3 then win() else lose() end end)");
  const GamesPlayed played = played_as(Scripts::interpreted, game, {}, 100);
  CHECK(played.notes == played_as(Scripts::reference, game, {}, 100).notes);
  CHECK(played.notes.size() == 2);
  CHECK(played.given_up == 0);
}

// The digits are those of version 0.1.
TEST_CASE("the included games and scripts keep their digits, however they are run", "[heavy]") {
  const auto [config, mean] = GENERATE(table<std::string, double>({
      {"cant-stop/going-first", 0.6},
      {"farkle/nerve", 0.6},
      {"blackjack/counting", 0.9175},
      {"skirmish/three-bands", 0.485},
      {"labouchere/evening", -136.7774},
      {"yahtzee/par", 216.83},
      {"monopoly/builder", 0.265},
  }));
  const auto result = [&, path = "configs/" + config + ".toml"](const char* way,
                                                                const char* threads) {
    return testing::json_of(
        {"run", testing::source_path(path), "--games=200", "--scripts", way, "--threads", threads});
  };
  CAPTURE(config);
  const testing::Json compiled = result("compiled", "3");
  CHECK(compiled["timing"]["scripts"] == "compiled");
  CHECK_THAT(compiled["results"][0]["metrics"].front()["estimate"].get<double>(), Near(mean));
  const testing::Json interpreted = result("interpreted", "1");
  CHECK(interpreted["timing"]["scripts"] == "interpreted");
  CHECK(testing::without_timing(interpreted) == testing::without_timing(compiled));
}

TEST_CASE("a built-in game's script sees the same fields in every way") {
  const Names players = playing(R"(function box(s)
  local best = s.points.full_house == 25 and "full-house" or s.open.Chance and #s.open < 9 and s.points.chance and "chance"
  if s.dice[1] == 2 then s.dice = nil end
  for name in pairs(s) do if name == "dice" and s.upper > 40 then best = nil end end
  return best or s.target or next(s.points)
end)");
  const Names small = testing::with(players, {"rules.boxes=[ones,sixes,full-house,chance]"});
  const GamesPlayed judged = played_as(Scripts::reference, "yahtzee", small, 200);
  for (const Scripts way : {Scripts::interpreted, Scripts::compiled}) {
    const GamesPlayed played = played_as(way, "yahtzee", small, 200);
    CHECK(first_difference(played, judged) == "");
    CHECK(played.given_up == 0);
  }
}

TEST_CASE("a line that keeps games from the machine is named") {
  const LuaGame game(R"(metrics = { "n" }
function start() return {} end
function step()
  record("n", roll(6) + math.floor("1.5"))
  finish()
end)");
  const auto errors = [&](const char* way) {
    return testing::run_alea({"run", game, "--games=100", "--kernel=direct", "--scripts", way})
        .errors;
  };
  CHECK_THAT(errors("auto"), Says("falls back") && Says("Line 4 of the game"));
  CHECK_THAT(errors("compiled"), Says("mine.lua:4:") && Says("cannot be compiled"));
  CHECK(errors("reference") == "");
}

TEST_CASE("bench shows both ways to run a game's Lua, and its slowest line", "[heavy]") {
  const LuaGame game(R"(function start() return {} end
function step()
  local sum = roll(1000)
  for i = 1, 5000 do sum = (sum * 31 + i) % 99991 end
  if sum % 2 == 0 then win() else lose() end
end)");
  const auto sections =
      testing::json_of({"bench", game, "--kernel=direct", "--threads=1"})["sections"];
  CHECK(sections[2]["rows"][0][0] == "interpreted");
  CHECK(sections[2]["rows"][1][0] == "compiled");
  CHECK(sections[3]["rows"][0][1] == 4);
}

}  // namespace
}  // namespace alea::tiers_test
