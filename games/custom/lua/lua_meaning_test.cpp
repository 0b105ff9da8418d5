// A Lua game means what it means in Lua.
#include <fmt/format.h>

#include "games/custom/replay.hpp"
#include "games/custom/sample.hpp"
#include "sim/simulator.hpp"
#include "testing/bare_lua.hpp"
#include "testing/catch.hpp"
#include "testing/json.hpp"
#include "testing/random_game.hpp"

namespace alea {
namespace {

using testing::Habits;
using testing::LuaGame;

Names playing(const std::string& script) {
  return {"players=script", testing::script_setting("script", script)};
}

// Whether a few games give what bare Lua does, played directly and from a table.
bool plays_as_bare_lua(Scenario& scenario, const std::string& source) {
  constexpr std::size_t kGames = 4;
  const auto simulator = scenario.simulator();
  Batch batch(1);
  simulator->sampler(sim::Kernel::scalar, kGames)->play(7, {0, kGames}, batch);
  for (std::size_t game = 0; game < kGames; ++game) {
    const sim::Trace trace = simulator->trace(7, game, std::nullopt);
    REQUIRE(batch.column(0)[game] == trace.values[0]);
    const auto strategy = testing::random_games_strategy();
    if (trace.values[0] != testing::recorded_in_bare_lua(source, strategy, trace.faces))
      return false;
  }
  return true;
}

void check_random_games(std::uint64_t first, std::uint64_t last) {
  for (std::uint64_t seed = first; seed < last; ++seed) {
    const std::string source = testing::random_game(seed, Habits::kept_between_steps);
    CAPTURE(seed, source);
    const LuaGame game(source);
    Scenario scenario = testing::scenario_of(game, playing(testing::random_games_strategy()));
    REQUIRE(plays_as_bare_lua(scenario, source));
    const auto replays = scenario.simulator()->replay(7, 2);
    REQUIRE(replays.value_or(sim::Replays{0, "none"}).difference.value_or("") == "");
  }
}

TEST_CASE("random games go as they do in bare Lua") { check_random_games(0, 40); }
TEST_CASE("many more random games go as they do in bare Lua", "[heavy]") {
  check_random_games(40, 1000);
}

TEST_CASE("random games with globals and holes go as in bare Lua, or alea says so", "[heavy]") {
  int refused = 0;
  int same = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const std::string source = testing::random_game(seed, Habits::also_doubtful);
    CAPTURE(seed, source);
    const LuaGame game(source);
    Scenario scenario = testing::scenario_of(game, playing(testing::random_games_strategy()));
    const std::string refusal = testing::refusal([&] {
      const bool is_same = plays_as_bare_lua(scenario, source);
      same += int{is_same};
      if (!is_same)
        CHECK_THAT(join(scenario.notes()), Says("has a nil") || Says("the global 'kept'"));
    });
    if (!refusal.empty()) CHECK_THAT(refusal, Says("as it would in Lua") || Says("'kept'"));
    refused += int{!refusal.empty()};
  }
  CHECK(refused > 10);
  CHECK(same > 10);
}

// The state is made on line 2, changed on line 4, and looked at a step later on line 5.
std::string in_three_steps(const std::string& top, const std::string& start,
                           const std::string& change, const std::string& look) {
  return fmt::format(
      "metrics = {{ 'n' }} {}\nfunction start() local s = {{}} {} return s end\nfunction step(s)\n"
      "if not s.later then s.later = true {} return end\nrecord('n', {}) finish() end",
      top, start, change, look);
}

TEST_CASE("the state keeps its floats, and which tables are the same") {
  const auto [top, start, change, look, n] =
      GENERATE(table<std::string, std::string, std::string, std::string, double>({
          {"", "s.x = 1e18", "s.x = s.x * 10", "s.x > 0 and 1 or 0", 1},
          {"", "s.x = 2.0", "", "#(s.x .. '')", 3},
          {"", "s.x = -0.0", "", "1 / s.x < 0 and 1 or 0", 1},
          {"", "s.x = roll({ 1, 1.0 })", "", "#tostring(s.x)", 2},
          {"A, B = {}, {}", "s.x = B", "", "(s.x == A and 1 or 0) + (s.x == B and 2 or 0)", 2},
          {"local A = {} local WORTH = { [A] = 4 }", "s.x = A", "", "WORTH[s.x]", 4},
          {"A, B = { 1 }, { 2 }", "s.x = { [B] = 5, [A] = 3 }", "", "next(s.x)[1] + s.x[B]", 6},
          {"", "s.units = { { 1 }, { 1 } } s.x = s.units[2]", "s.x[1] = 8", "s.units[2][1]", 8},
          {"", "s.z = {} s.a = { [s.z] = 9 }", "s.z.up = s", "s.z.up.a[s.z]", 9},
          {"", "s.a, s.b = {}, {} s.x = { [s.a] = { 2 }, [s.b] = { 5 } }", "",
           "s.x[s.a][1] * s.x[s.b][1]", 10},
          {"", "s.x = { [1.5] = 2, [true] = 3 }", "", "s.x[1.5] * s.x[true]", 6},
          {"DECK = { 1, 2, 3 }", "s.x = DECK", "table.remove(s.x)", "#s.x * #DECK", 4},
          {"A = { hit = function() return 7 end }", "s.x = A", "", "s.x.hit()", 7},
          {"GAPPED = { 1, nil, 3, 4 }", "", "", "#GAPPED", 4},
          {"", "s.x = { 1, 2, [50] = 3 }", "", "#s.x", 2},
          {"", "unused = 1", "scratch = 3 s.x = scratch", "s.x + (DEBUG or 0)", 3},
      }));
  const LuaGame game(in_three_steps(top, start, change, look));
  CAPTURE(start, change, look);
  CHECK(testing::exact_value(game, {}, "n") == n);
  CHECK(testing::json_of({"validate", game, "--games", "1e4", "--seed", "1"})["verdict"] ==
        "agree");
}

TEST_CASE("what the state cannot keep is refused at its line, with the cure") {
  const auto [start, change, look, cure] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"s.x = { 1, 2, 3, 4 } s.x[2] = nil", "", "#s.x", "table.remove"},
          {"s.x = {} for i = 1, 5 do s.x[i] = i end", "",
           "(function() s.x[4] = nil return #s.x end)()", "table.remove"},
          {"bonus = 5", "", "bonus or 0", "keeps in s"},
          {"", "if roll(1000) == 1 then jackpot = true end", "jackpot and 9 or 0", "keeps in s"},
      }));
  const LuaGame game(in_three_steps("", start, change, look));
  for (const char* command : {"run", "solve"}) {
    const testing::Outcome outcome = testing::run_alea({command, game, "--games", "10"});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, Says("mine.lua:5:") && Says("as it would in Lua") && Says(cure));
  }
}

TEST_CASE("a strategy gets the very option that it returns, and can tell it in the state") {
  const LuaGame game(R"(metrics = { "n" }
local FIRST, SECOND = { "sword" }, { "sword" }
function start() return { held = SECOND } end
function step(s)
  record("n", choose(1, { FIRST, SECOND }) == SECOND and 1 or 0)
  finish()
end)");
  for (const char* body : {"return options[2]", "return s.held", "return table.remove(options)"}) {
    const std::string script = fmt::format("function choose(s, options) {} end", body);
    CHECK(testing::exact_value(game, playing(script), "n") == 1);
  }
  CHECK(testing::exact_value(game, playing("function choose() return { 'sword' } end"), "n") == 0);
}

std::string notes_on(const std::string& source) {
  const auto result = testing::json_of({"run", LuaGame(source), "--games", "10"})["results"][0];
  Names notes = result.value("notes", Names());
  // A starred note is about an interval, and comes by chance in so few games.
  std::erase_if(notes, [](const std::string& note) { return note.starts_with('*'); });
  return join(notes, "\n");
}

TEST_CASE("a game that runs, but may not do what was meant, has a warning with its result") {
  const auto [top, step, words] = GENERATE(table<std::string, std::string, std::string>({
      {"seat = 2", "win(1)", "line 1 of the game sets `seat`, which alea does not read"},
      {"seat = 2", "for seat = 1, 1 do win(seat) end", "did you mean `seats`?"},
      {"metric = { 'turns' }", "win()", "did you mean `metrics`?"},
      {"players = 3", "win()", "did you mean `seats`?"},
      {"Rules = { goal = 1 }", "win()", "did you mean `rules`?"},
      {"local seats = 2", "win(1)", "leave out `local`"},
      {"metrics = { { 'n', decimals = 2 } }", "for _ = 1, 100 do record('n', 0.004) end finish()",
       "raise the metric's `decimals`"},
      {"", "if DEBUG then lose() else win() end", "line 3 of the game reads the global 'DEBUG'"},
      {"", "s[tostring({})] = 1 win()", "compare them with =="},
      {"FULL = { 9 }", "if s.x then s.x[1] = 0 win() end s.x = FULL", "make the table in a func"},
      {"", "local secret = roll(6) if choose(1, { 1, 2 }) == secret then win() else lose() end",
       "Nothing is secret from optimal"},
  }));
  CHECK_THAT(notes_on(fmt::format("{}\nfunction start() return {{}} end\nfunction step(s) {} end",
                                  top, step)),
             Says(words));
}

TEST_CASE("a sound game has no warnings") {
  CHECK(notes_on(R"(seats = 1
rolls, stats = 3, { 1 }
metrics = { { "n", decimals = 2, negative = true } }
function start() local seat = 1 return { seat = seat, seen = { [4] = true } } end
function step(s) record("n", 0.1 + 0.2 - 0.3) record("n", 0.07 * roll(rolls) * stats[1]) finish() end)") ==
        "");
}

// It forgets what the step before left, unless it is unbroken.
class ForgetfulRules final : public GameModel {
 public:
  explicit ForgetfulRules(bool keeps) : keeps_(keeps) {}

  void play(Step& step) const override {
    step.state = "on";
    if (step.from().empty()) {
      face_ = step.roll(Items(6));
      return;
    }
    step.record(step.metric_named("n"), keeps_ ? face_ : 1, std::nullopt);
    step.finish();
  }
  Value value_of(std::string_view /*state*/) const override { return {}; }
  bool is_sandboxed() const override { return true; }
  std::unique_ptr<GameModel> unbroken() const override {
    return std::make_unique<ForgetfulRules>(true);
  }

 private:
  bool keeps_;
  mutable int face_ = 0;
};

TEST_CASE("a replay in an unbroken interpreter shows what packing has lost") {
  const Scores scores({.metrics = {{.name = "n"}}}, 1);
  std::int64_t steps = 1000;
  Names differences;
  for (std::uint64_t game = 0; game < 20; ++game) {
    SampleActions actions({}, game);
    CHECK_FALSE(replay_unbroken(ForgetfulRules(true), scores, actions, steps));
    differences.push_back(
        replay_unbroken(ForgetfulRules(false), scores, actions, steps).value_or(""));
  }
  CHECK_THAT(join(differences),
             Says("in step 1 it records n +1, and in one unbroken interpreter it records n +"));
}

// A step is searched for holes only so far, and this one uses that up on a long list.
TEST_CASE("validate fails a game that goes differently in an unbroken interpreter") {
  const LuaGame game(in_three_steps("", "s.x = { 1, 2, 3, 4 } s.x[2] = nil",
                                    "s.big = {} for i = 1, 5000 do s.big[i] = 1 end",
                                    "#s.big + #s.big + #s.big + #s.big + #s.x"));
  const testing::Outcome outcome = testing::run_alea({"validate", game, "--games", "100"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, Says("the replay in one unbroken interpreter") && Says("n +20004"));
}

}  // namespace
}  // namespace alea
