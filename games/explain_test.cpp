// What `explain` says of each option and of mistakes, against `solve` and against sums done by
// hand.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "io/fields.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea::explain_test {
namespace {

using testing::exact_value;
using testing::LuaGame;
using testing::script_setting;
using testing::with;

Section options_at(const std::string& game, const Names& settings, const std::string& at) {
  return testing::scenario_of(game, settings).advise(parse_fields(at, {"--at"})).at(0);
}

std::size_t column_of(const Section& section, const std::string& name) {
  return std::ranges::find(section.columns, name) - section.columns.begin();
}

Cell cell_of(const Section& section, const std::string& option, const std::string& column) {
  for (const std::vector<Cell>& row : section.rows) {
    if (row[0] == Cell(option)) return row.at(column_of(section, column));
  }
  throw std::logic_error("no row for " + option);
}

double number_of(const Section& section, const std::string& option, const std::string& column) {
  return std::get<double>(cell_of(section, option, column));
}

double top_of(const Section& section, const std::string& column) {
  return std::get<double>(section.rows.at(0).at(column_of(section, column)));
}

// The mean of a column over the options as the strategy plays them, in chances that print in full.
double as_played(const Section& section, const std::string& column) {
  const auto plays = std::ranges::find_if(
      section.columns, [](const std::string& name) { return name.ends_with(" plays it"); });
  double mean = 0;
  for (const std::vector<Cell>& row : section.rows) {
    const auto& often = std::get<std::string>(row.at(plays - section.columns.begin()));
    if (often.empty()) continue;
    mean += (often == "yes" ? 1 : std::stod(often) / 100) *
            std::get<double>(row.at(column_of(section, column)));
  }
  return mean;
}

Section losses_of(const std::string& game, const Names& settings, int seat = 0) {
  Explanation sections = testing::scenario_of(game, settings).explain();
  std::erase_if(sections,
                [](const Section& section) { return !section.title.starts_with("What "); });
  return sections.at(seat);
}

double whole_cost(const Section& losses) {
  double cost = 0;
  for (const std::vector<Cell>& row : losses.rows) cost += std::get<double>(row.back());
  return cost;
}

// The mean over a first roll of two dice with three sides.
double over_first_rolls(const std::function<double(int, int)>& value) {
  double sum = 0;
  for (int a = 1; a <= 3; ++a) {
    for (int b = 1; b <= 3; ++b) sum += value(a, b);
  }
  return sum / 9;
}

double over_first_rolls(const Names& duel, const std::function<double(const Section&)>& value) {
  return over_first_rolls([&](int a, int b) {
    return value(options_at("duel", duel, fmt::format("dice=[{},{}] rolls_left=2", a, b)));
  });
}

TEST_CASE("explain: a duel's own play from the first roll is worth what solve gives") {
  const auto [players, metric, column] = GENERATE(table<std::string, std::string, std::string>({
      {"[random]", "sum", "mean sum"},
      {"[threshold]", "sum[>=5]", "sum[>=5]"},
      {"[random]", "sum[=4]", "sum[=4]"},
      {"[solo,bold]", "score[1]", "match score"},
      {"[random,optimal]", "win[2]", "win[2]"},
      {"[best_response,threshold]", "draw", "draw"},
  }));
  const Names duel = {"rules.sides=3", "rules.rounds=3", "players=" + players, "metric=" + metric,
                      players.find(',') == std::string::npos ? "seats=1" : "seats=2"};
  const std::string name = column + " (own play)";
  CAPTURE(players, metric);
  CHECK_THAT(over_first_rolls(duel, [&](const Section& at) { return as_played(at, name); }),
             Near(exact_value("duel", duel, metric)));
}

TEST_CASE("explain: one die of the duel, by hand") {
  const Names timid = {"seats=1", "rules.dice=1", "players=threshold",
                       "strategies.threshold.keep_from=[2,2]", "metric=sum[>=6]"};
  const Section at = options_at("duel", timid, "dice=[5] rolls_left=2");
  CHECK(at.columns == Names{"keep", "mean sum", "threshold plays it", "mean sum (own play)",
                            "sum[>=6] (best play)", "sum[>=6] (own play)"});
  CHECK(at.rows[0][0] == Cell("nothing"));
  CHECK_THAT(number_of(at, "nothing", "mean sum (own play)"), Near(23.5 / 6));
  CHECK_THAT(number_of(at, "nothing", "sum[>=6] (best play)"), Near(11.0 / 36));
  CHECK_THAT(number_of(at, "nothing", "sum[>=6] (own play)"), Near(7.0 / 36));
  CHECK_THAT(number_of(at, "5", "sum[>=6] (best play)"), Near(1.0 / 6));
  CHECK_THAT(whole_cost(losses_of("duel", timid)), Near((91.0 - 43) / 216));
  // The lowest mean: keep 1 or 2 at first, then up to 3.
  CHECK_THAT(losses_of("duel", with(timid, {"metric=sum", "better=lower"})).text,
             Says("the best is 2.33333"));
}

TEST_CASE("explain: the duel's best play for a metric is that of a solved strategy") {
  // In one round `bold` replies for a win alone, and `cautious` against a loss alone.
  const Names round = {"rules.rounds=1", "rules.sides=3", "players=[solo,random]"};
  const auto loss = [&](const std::string& better, const std::string& metric) {
    return std::abs(exact_value("duel", with(round, {"players=[solo," + better + "]"}), metric) -
                    exact_value("duel", round, metric));
  };
  CHECK_THAT(whole_cost(losses_of("duel", with(round, {"metric=win[2]"}), 1)),
             Near(loss("bold", "win[2]")));
  const Section opposed = losses_of("duel", with(round, {"metric=win[1]"}), 1);
  CHECK_THAT(whole_cost(opposed), Near(loss("cautious", "win[1]")));
  CHECK_THAT(opposed.text, Says("Seat 2 plays to make win[1] low"));

  const Names match = {"rules.rounds=4", "rules.sides=3", "players=[solo,threshold]",
                       "metric=score[2]"};
  const double best =
      exact_value("duel", with(match, {"players=[best_response,threshold]"}), "score[2]");
  CHECK_THAT(
      over_first_rolls(match, [](const Section& at) { return top_of(at, "score[2] (best play)"); }),
      Near(best));
  CHECK_THAT(whole_cost(losses_of("duel", match)),
             Near(exact_value("duel", match, "score[2]") - best));
  // Seat 2 replies in the last round, one behind: it draws the match by rolling 3-3.
  const Section last = options_at("duel", with(match, {"metric=draw"}),
                                  "dice=[1,3] rolls_left=1 round=4 lead=-1 target=5");
  CHECK_THAT(number_of(last, "3", "draw (own play)"), Near(1.0 / 3));
  CHECK_THAT(last.text, Says("No best play is shown for draw, since it has no direction"));
}

TEST_CASE("explain: an attempt's own play from the first roll is worth what solve gives") {
  const auto [rolls, metric, column, if_done] =
      GENERATE(table<std::string, std::string, std::string, double>({
          {"3", "success", "success", 1},
          {"3", "rolls", "rolls", 1},
          {"4", "success_by[3]", "success_by[3]", 1},
          {"3", "group[1]", "group[1]", 0},
          {"unlimited", "success_by[3]", "success_by[3]", 1},
          {"unlimited", "rolls[=2]", "rolls[=2]", 0},
          {"3", "rolls", "further rolls", 0},
          {"unlimited", "rolls", "further rolls", 0},
      }));
  const Names attempt = {"rules.dice=2", "rules.sides=3", "players=stubborn",
                         "rules.rolls=" + rolls, "metric=" + metric};
  const std::string left =
      rolls == "unlimited" ? "" : fmt::format(" rolls_left={}", std::stoi(rolls) - 1);
  const std::string name = column + " (own play)";
  const double done = if_done;
  const double mean = over_first_rolls([&](int a, int b) {
    if (a == b) return done;
    return as_played(
        options_at("yahtzee-attempt", attempt, fmt::format("dice=[{},{}]{}", a, b, left)), name);
  });
  CAPTURE(rolls, metric, column);
  CHECK_THAT(mean + (column == "further rolls" ? 1 : 0),
             Near(exact_value("yahtzee-attempt", attempt, metric)));
}

TEST_CASE("explain: an attempt's best play for success within fewer rolls") {
  const Names attempt = {"players=face", "metric=success_by[2]"};
  CHECK_THAT(whole_cost(losses_of("yahtzee-attempt", attempt)),
             Near(exact_value("yahtzee-attempt", {"rules.rolls=2"}, "success") -
                  exact_value("yahtzee-attempt", attempt, "success_by[2]")));
  const Names unlimited = {"players=face", "rules.rolls=unlimited", "metric=success_by[3]"};
  const Section at = options_at("yahtzee-attempt", unlimited, "dice=[2,2,2,2,5]");
  CHECK_THAT(number_of(at, "2-2-2-2", "success_by[3] (best play)"), Near(11.0 / 36));
  CHECK_THAT(losses_of("yahtzee-attempt", unlimited).text,
             Says("measured in rolls, and not in success_by[3]"));
}

// The mean over the first roll of a Yahtzee turn.
double over_first_hands(const Names& settings, int rolls_left,
                        const std::function<double(const Section&)>& value) {
  Scenario scenario = testing::scenario_of("yahtzee", settings);
  std::map<std::string, int> ways;
  for (int roll = 0; roll < 7776; ++roll) {
    Names dice;
    for (int rest = roll; dice.size() < 5; rest /= 6)
      dice.push_back(std::to_string(1 + (rest % 6)));
    std::ranges::sort(dice);
    ++ways[fmt::format("dice=[{}] rolls_left={}", join(dice, ","), rolls_left)];
  }
  double sum = 0;
  for (const auto& [at, count] : ways)
    sum += count * value(scenario.advise(parse_fields(at, {})).at(0));
  return sum / 7776;
}

TEST_CASE("explain: Yahtzee's own play from the first roll is worth what solve gives", "[heavy]") {
  const auto [player, metric] = GENERATE(table<std::string, std::string>({
      {"greedy", "score"},
      {"greedy", "score[>=40]"},
      {"optimal", "score[=24]"},
      {"optimal", "upper_bonus"},
      {"greedy", "yahtzee_bonuses"},
      {"greedy", "yahtzee_bonuses[>=1]"},
      {"script", "zero[sixes]"},
      {"optimal", "box[fives]"},
  }));
  const int rolls = player == "script" ? 2 : 3;
  const Names game = {
      player == "script" ? "rules.boxes=[fives,sixes]" : "rules.boxes=[fives,sixes,yahtzee]",
      fmt::format("rules.rolls={}", rolls),
      "rules.upper_target=22",
      "players=" + player,
      "metric=" + metric,
      script_setting("script",
                     "function keep(s) if s.upper < 10 then return {s.dice[5]} end return {} end")};
  const std::string name = (metric == "score" ? "final score" : metric) + " (own play)";
  CAPTURE(player, metric);
  CHECK_THAT(
      over_first_hands(game, rolls - 1, [&](const Section& at) { return as_played(at, name); }),
      Near(exact_value("yahtzee", game, metric), 1e-11));
}

TEST_CASE("explain: Yahtzee in other metrics, by hand") {
  const std::string at = "dice=[1,2,3,4,6] rolls_left=0 open=[sixes,chance] score=100";
  const auto options = [&](const Names& more) {
    return options_at("yahtzee", with({"players=random"}, more), at);
  };
  // Keeping at random leaves five fair dice.
  CHECK_THAT(number_of(options({}), "6 in sixes", "final score (own play)"),
             Near(106 + 17.5, 1e-11));
  CHECK_THAT(number_of(options({"metric=score_sd"}), "6 in sixes", "score_sd (own play)"),
             Near(std::sqrt(5 * 35.0 / 12), 1e-11));
  CHECK_THAT(number_of(options({"metric=score[>=136]"}), "6 in sixes", "score[>=136] (own play)"),
             Near(1.0 / 7776));
  const Section zero = options({"metric=zero[sixes]"});
  CHECK(zero.rows[0][0] == Cell("6 in sixes"));
  CHECK_THAT(number_of(zero, "16 in chance", "zero[sixes] (own play)"), Near(std::pow(5.0 / 6, 5)));
  CHECK_THAT(number_of(zero, "16 in chance", "zero[sixes] (best play)"),
             Near(std::pow(5.0 / 6, 15)));
  CHECK_THAT(options({"metric=box[ones]"}).text, Says("that box is already filled"));

  const Names game = {"players=greedy", "rules.boxes=[sixes,chance]", "metric=zero[sixes]"};
  CHECK_THAT(whole_cost(losses_of("yahtzee", game)),
             Near(exact_value("yahtzee", game, "zero[sixes]") - std::pow(5.0 / 6, 30)));
  CHECK_THAT(losses_of("yahtzee", with(game, {"metric=score[>=40]"})).text,
             Says("measured in score, and not in score[>=40]"));
}

TEST_CASE("explain: a choice in jail is valued over the rest of the turns") {
  const std::string metric = GENERATE("rolls", "share[40]", "position[20]", "visited[24]");
  const Names game = {"rules.start=40", "rules.turns=4", "metric=" + metric};
  const auto value = [&](const char* player, const char* choice, const char* turns) {
    return number_of(options_at("monopoly-turns", with(game, {player, turns}), "tries=0"), choice,
                     metric + " (own play)");
  };
  const auto solved = [&](const char* player, const char* turns) {
    return exact_value("monopoly-turns", with(game, {player, turns}), metric);
  };
  CHECK_THAT(value("players=stay", "try for doubles", "rules.turns=4"),
             Near(solved("players=stay", "rules.turns=4")));
  CHECK_THAT(value("players=leave", "pay and roll", "rules.turns=4"),
             Near(solved("players=leave", "rules.turns=4")));
  CHECK_THAT(value("players=leave", "try for doubles", "rules.turns=1"),
             Near(solved("players=stay", "rules.turns=1")));
  // Paying once, and staying in jail after that, is a game that starts just visiting.
  CHECK_THAT(
      value("players=stay", "pay and roll", "rules.turns=4"),
      Near(exact_value("monopoly-turns", with(game, {"players=stay", "rules.start=10"}), metric)));
}

TEST_CASE("explain: a bargainer's moves, with its own play and with the best") {
  const Names talks = {"players=[conceder,noisy]", "rules.breakdown=0.1", "rules.range=[100,200]",
                       "rules.outside=[0.1,0.2]"};
  const std::string metric =
      GENERATE("payoff[2]", "agreed", "rounds", "rounds[>=3]", "share[2]", "price");
  const Section at = options_at("bargaining", with(talks, {"metric=" + metric}), "round=1");
  CHECK_THAT(as_played(at, metric + " (own play)"),
             Near(exact_value("bargaining", talks, metric), 1e-11));
  const Section usual =
      options_at("bargaining", with(talks, {"better=higher", "metric=payoff[1]"}), "round=1");
  CHECK(usual.columns == Names{"move", "payoff", "conceder plays it", "payoff (best play)"});
}

TEST_CASE("explain: a bargainer's best play, near the start and near a far deadline") {
  // It waits for the conceder to come down to 0.1 in round 9.
  const Section early =
      options_at("bargaining", {"players=[fixed,conceder]"}, "round=2 offered=0.2");
  CHECK_THAT(number_of(early, "refuse", "payoff (best play)"), Near(0.9 * std::pow(0.9, 7)));
  CHECK_THAT(number_of(early, "accept", "payoff (best play)"), Near(0.2));
  const Section late = options_at(
      "bargaining",
      {"players=[equilibrium,fixed]", "rules.rounds=1000", "strategies.fixed.accept=0.3"},
      "round=999");
  CHECK_THAT(number_of(late, "ask 1", "payoff (best play)"), Near(0.9 * 0.5));
}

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
  CHECK_THAT(wandering.text,
             Says("No best play is shown for coins, since the best play may never end"));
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

TEST_CASE("explain: every game answers for every kind of metric, or says why not") {
  const auto [game, at, metrics] = GENERATE(table<std::string, std::string, Names>({
      {"bargaining", "round=2 offered=0.3", {"agreed", "share[1]", "nash[1]"}},
      {"monopoly-turns", "tries=1", {"share[3]", "long_run[3]"}},
      {"monopoly", "cash=100", {"turns"}},
      {"yahtzee-attempt", "dice=[1,2,2,4,5] rolls_left=1", {"pattern[3+2]", "rolls"}},
  }));
  for (const std::string& metric : metrics) {
    for (const char* better : {"better=lower", "better={near=1}"}) {
      Scenario scenario = testing::scenario_of(game, {"metric=" + metric, better});
      CAPTURE(game, metric, better);
      CHECK(std::ranges::any_of(scenario.explain(), [&](const Section& section) {
        return section.text.find(metric) != std::string::npos;
      }));
      CHECK_THAT(scenario.advise(parse_fields(at, {})).at(0).text, Says(metric));
    }
  }
}

}  // namespace
}  // namespace alea::explain_test
