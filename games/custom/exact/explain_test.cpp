// What `explain` says of options and mistakes, against `solve` and against sums done by hand.
#include "testing/catch.hpp"
#include "testing/explanations.hpp"
#include "testing/helpers.hpp"

namespace alea::custom_explain_test {
namespace {

using testing::as_played;
using testing::cell_of;
using testing::exact_value;
using testing::losses_of;
using testing::LuaGame;
using testing::number_of;
using testing::options_at;
using testing::script_setting;
using testing::whole_cost;
using testing::with;

// Twice, the player takes 2 points or tosses a coin for 0 or 5. The state does not hold the points.
constexpr const char* kTwoBets = R"(
metrics = { { "points", better = "higher" }, "tosses" }
function start() return { bet = 1 } end
function step(s)
  if choose(1, { "safe", "toss" }) == "safe" then
    record("points", 2)
  else
    record("tosses")
    record("points", 5 * (roll(2) - 1))
  end
  s.bet = s.bet + 1
  if s.bet > 2 then finish() end
end)";

Names always(const std::string& choice) {
  return {"players=script",
          script_setting("script", "function choose(s, options) return " + choice + " end")};
}

TEST_CASE("explain: a user's game in a mean, and in the chance of a total") {
  const LuaGame game(kTwoBets);
  const Names safe = always("'safe'");
  CHECK(options_at(game, safe, "bet=1").rows ==
        std::vector<std::vector<Cell>>{{"toss", 5.0, "", 4.5}, {"safe", 4.5, "yes", 4.0}});
  CHECK(options_at(game, {"players=random", "metric=tosses", "better=lower"}, "bet=1").rows ==
        std::vector<std::vector<Cell>>{{"safe", 4.5, "50%", 4.25, 0.0, 0.5},
                                       {"toss", 5.0, "50%", 4.75, 1.0, 1.5}});
  CHECK_THAT(whole_cost(losses_of(game, {"metric=tosses", "better=lower"})), Near(2));

  const Names four = {"metric=points[>=4]"};
  const Section first = options_at(game, four, "bet=1");
  CHECK(number_of(first, "safe", "points[>=4] (best play)") == 1);
  CHECK(number_of(first, "safe", "points[>=4] (own play)") == 0.5);
  CHECK(number_of(first, "toss", "points[>=4] (best play)") == 0.75);
  CHECK_THAT(options_at(game, four, "bet=2").text,
             Says("counts 0 as recorded before this step, but it may be up to 4 or more"));
  CHECK(number_of(options_at(game, four, "bet=2 recorded=2"), "safe", "points[>=4] (own play)") ==
        1);
  CHECK(number_of(options_at(game, four, "bet=2 recorded=5"), "toss", "points[>=4] (own play)") ==
        1);
  CHECK_THAT(testing::refusal([&] { options_at(game, four, "bet=2 recorded=-1"); }),
             Says("recorded"));
  CHECK(losses_of(game, four).rows.at(0) ==
        std::vector<Cell>{"bet=1 recorded=0", "toss", "safe", 1.0, 0.25, 0.25});
  CHECK_THAT(losses_of(game, {"metric=tosses"}).text,
             Says("measured in points, and not in tosses, since it has no direction"));
}

// Each seat in turn passes or tosses a coin to win. Passing leads to states of their own.
constexpr const char* kFirstHead = R"(
seats = { 2, 3 }
metrics = { "win", "tosses" }
function start() return { seat = 1, passed = false } end
function step(s)
  if choose(s.seat, { "toss", "pass" }) == "pass" then
    s.passed = true
  else
    record("tosses")
    if roll(2) == 1 then return win(s.seat) end
  end
  if s.seat == seats then return finish() end
  s.seat = s.seat + 1
end)";

TEST_CASE("explain: the options of three seats are valued by their own play") {
  const LuaGame game(kFirstHead);
  const Section at = options_at(game, {"seats=3", "players=random"}, "seat=2 passed=true");
  CHECK(at.columns == Names{"option", "random plays it", "win[2] (own play)", "win[1] (own play)"});
  CHECK(at.rows ==
        std::vector<std::vector<Cell>>{{"toss", "50%", 0.5, 0.0}, {"pass", "50%", 0.0, 0.0}});
  const Names draw = {"seats=3", "players=random", "metric=draw"};
  CHECK_THAT(as_played(options_at(game, draw, "seat=1"), "draw (own play)"),
             Near(exact_value(game, draw, "draw")));
}

TEST_CASE("explain: best_response answers moves that the other strategy never makes") {
  const LuaGame game(kFirstHead);
  const Names players = with(always("'toss'"), {"players=[script,best_response]", "metric=win[2]"});
  const Section at = options_at(game, players, "seat=1");
  CHECK(number_of(at, "pass", "win[1] + draw/2 (own play)") == 0.25);
  CHECK(number_of(at, "pass", "win[2] (own play)") == 0.5);
  CHECK(number_of(at, "toss", "win[2] (best play)") == 0.25);
  CHECK_THAT(losses_of(game, with(players, {"metric=win[1]"})).text,
             Says("Nothing: its win[1] + draw/2 of 0.625"));
  // Seat 1 makes a draw likely by passing, and seat 2 makes it unlikely by tossing.
  CHECK_THAT(whole_cost(losses_of(game, {"players=random", "metric=draw", "better=higher"})),
             Near(0.25 * 0.75));
  CHECK_THAT(whole_cost(losses_of(game, {"players=random", "metric=draw", "better=higher"}, 1)),
             Near(0.75 * 0.25));
}

TEST_CASE("explain: a cell says when own play never ends, or a script has no answer") {
  const LuaGame game(R"(
metrics = { { "steps", better = "lower" }, "coins" }
function start() return { room = "hall" } end
function step(s)
  record("steps")
  if s.room == "hall" then
    s.room = choose(1, { "door", "maze", "gamble" })
    if s.room == "gamble" then s.room = roll({ "door", "maze" }) end
  elseif s.room == "door" or choose(1, { "wander", "leave" }) == "leave" then
    finish()
  end
end)");
  CHECK(options_at(game, always("options[1]"), "room=hall").rows ==
        std::vector<std::vector<Cell>>{{"door", 2.0, "yes", 2.0},
                                       {"maze", 2.0, "", "never ends"},
                                       {"gamble", 2.0, "", "may never end"}});
  const Section failing = options_at(game, always("'door'"), "room=hall");
  CHECK(cell_of(failing, "door", "steps (own play)") == Cell(2.0));
  CHECK(cell_of(failing, "maze", "steps (own play)") == Cell("a strategy fails"));
  CHECK_THAT(failing.text, Says("room=maze"));
  const Section wandering =
      options_at(game, {"players=random", "metric=coins", "better=higher"}, "room=hall");
  CHECK_THAT(number_of(wandering, "maze", "steps (own play)"), Near(3));
  CHECK(cell_of(wandering, "maze", "coins (best play)") == Cell(0.0));
  CHECK_THAT(
      options_at(game, {"players=random", "metric=steps", "better=higher"}, "room=hall").text,
      Says("No best play is shown for steps, since the best play may never end"));
}

TEST_CASE("explain: the default metric written out changes nothing, and --metric is obeyed") {
  const auto explained = [](const Names& arguments) {
    return testing::run_alea(with({"explain"}, arguments)).out;
  };
  const Names pig = {testing::source_path("configs/pig/pig.lua"), "--set", "rules.goal=8", "--set",
                     "players=random"};
  for (const Names& game : {pig, with(pig, {"--at", "seat=2 score=[0,0] turn=2"}),
                            Names{"duel", "--set", "players=solo"}}) {
    const char* headline = game[0] == "duel" ? "score[1]" : "win[1]";
    CHECK(explained(with(game, {"--metric", headline})) == explained(game));
    CHECK(explained(with(game, {"--metric", "win[2]"})) != explained(game));
  }
  // With draws, win[1] is not what the solved strategies play for.
  const LuaGame game(kFirstHead);
  const Names random = {game, "--set", "players=random"};
  CHECK(explained(with(random, {"--set", "metric=win[1]"})) == explained(random));
  CHECK_THAT(explained(with(random, {"--metric", "win[1]"})),
             Says("Its win[1] is 0.25 and the best is 0.5"));
}

}  // namespace
}  // namespace alea::custom_explain_test
