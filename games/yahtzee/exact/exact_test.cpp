#include <fmt/format.h>
#include <hwy/targets.h>

#include <cmath>
#include <numeric>

#include "core/parallel.hpp"
#include "io/fields.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea::exact {
namespace {

Names short_game(const Names& more = {}) {
  Names settings = {"rules.boxes=[twos,fives,sixes,full-house,yahtzee]", "rules.upper_target=36"};
  settings.insert(settings.end(), more.begin(), more.end());
  return settings;
}

double mean_score(const Names& settings) {
  return testing::scenario_of("yahtzee", settings)
      .solve({.most_steps = 3e7})
      .metrics.at("score")
      .value;
}

Section advice_at(const std::string& fields, const Names& settings = {}) {
  return testing::scenario_of("yahtzee", settings).advise(parse_fields(fields, {"--at"}))[0];
}

TEST_CASE("optimal Yahtzee, Yatzy and Yacht have their known means", "[heavy]") {
  CHECK_THAT(mean_score({}), Near(254.5877287345, 1e-9));
  CHECK_THAT(mean_score({"rules.joker=none", "rules.yahtzee_bonus=0"}), Near(245.8707745141, 1e-9));
  CHECK_THAT(mean_score({"rules.variant=yatzy"}), Near(248.4399893779, 1e-9));
  CHECK_THAT(mean_score({"rules.variant=yacht"}), Near(166.9550677, 1e-7));
}

TEST_CASE("with a free joker, the best play has its known distribution", "[heavy]") {
  const Solution solution = testing::solved("yahtzee", {"rules.joker=free"});
  const auto value = [&](const char* id) { return solution.metrics.at(id).value; };
  CHECK_THAT(value("score"), Near(254.5896094820, 1e-9));
  CHECK_THAT(value("score_sd"), Near(59.61, 0.005));
  CHECK_THAT(value("upper_bonus"), Near(0.6812, 0.00005));
  CHECK_THAT(value("box[sixes]"), Near(19.19, 0.005));
  CHECK_THAT(value("zero[yahtzee]"), Near(0.6626, 0.00005));
  const std::vector<double>& scores = solution.histograms.at("score");
  const auto below = [&](int score) { return std::reduce(scores.begin(), scores.begin() + score); };
  CHECK(below(248) < 0.5);
  CHECK(below(249) > 0.5);
  CHECK_THAT(1 - below(300), Near(0.1433, 0.00005));
  CHECK(scores[1575] > 0);
}

TEST_CASE("a game of one box is a turn that the general solver also solves") {
  const std::string rolls = GENERATE("rules.rolls=1", "rules.rolls=3", "rules.rolls=5");
  for (const auto& [box, points] :
       {std::pair("yahtzee", 50), {"full-house", 25}, {"small-straight", 30}}) {
    CAPTURE(rolls, box);
    const double chance = testing::exact_value(
        "yahtzee-attempt", {rolls, fmt::format("rules.goal={}", box)}, "success");
    CHECK_THAT(mean_score({rolls, "rules.joker=none", fmt::format("rules.boxes={}", box)}),
               Near(points * chance, 1e-11));
  }
  CHECK_THAT(mean_score({rolls, "rules.boxes=chance"}),
             Near(testing::exact_value("duel", {rolls, "seats=1", "rules.dice=5"}, "sum"), 1e-11));
}

TEST_CASE("less effort gives less of the solution, and the same mean") {
  // A large bonus makes the distribution the costly part.
  Scenario scenario =
      testing::scenario_of("yahtzee", short_game({"rules.yahtzee_bonus=1000", "rules.rolls=1"}));
  const double mean = scenario.solve({}).metrics.at("score").value;
  Names left_out;
  for (int doublings = 10; doublings < 25; ++doublings) {
    const Solution solution = scenario.solve({.most_steps = std::ldexp(1, doublings)});
    CHECK_THAT(solution.metrics.at("score").value, Near(mean, 1e-10));
    CHECK(solution.metrics.contains("score_sd") == solution.left_out.empty());
    if (!find_name(solution.left_out, left_out)) left_out.push_back(solution.left_out);
  }
  CHECK(left_out == Names{"all but the mean score", "the distribution of the score", ""});
}

TEST_CASE("an upper target of 0 gives every game the bonus") {
  const Names free_bonus = short_game({"rules.upper_target=0"});
  const double expected = mean_score(short_game({"rules.upper_bonus=0"})) + 35;
  CHECK_THAT(mean_score(free_bonus), Near(expected, 1e-10));
  CHECK_THAT(testing::scenario_of("yahtzee", free_bonus)
                 .solve({.most_steps = 1})
                 .metrics.at("score")
                 .value,
             Near(expected, 1e-10));
}

TEST_CASE("merging upper totals that need the same changes nothing") {
  const auto scores_of = [](const std::string& first_line) {
    const std::string source = "function box(s)\n" + first_line + "\nreturn (next(s.points)) end";
    return testing::solved("yahtzee", short_game({"players=script", "rules.rolls=2",
                                                  testing::script_setting("script", source)}))
        .histograms.at("score");
  };
  const std::vector<double> merged = scores_of("");
  const std::vector<double> apart = scores_of("assert(s.upper >= 0)");
  REQUIRE(merged.size() == apart.size());
  for (std::size_t score = 0; score < merged.size(); ++score) {
    REQUIRE_THAT(merged[score], Near(apart[score], 1e-12 * apart[score]));
  }
}

TEST_CASE(
    "a script that reads the upper total is solved if the game is short, and else says why not") {
  const std::string script = testing::script_setting("script", R"(function box(s)
    if s.upper < 20 and not s.yahtzee_scored and s.points.sixes then return "sixes" end
    return (next(s.points))
  end)");
  Scenario scenario = testing::scenario_of("yahtzee", short_game({"players=script", script}));
  const auto tests = validate::test_games(scenario.measures(), testing::played(scenario, 50'000),
                                          scenario.solve({.variances = true}));
  CHECK(testing::failures(tests, 1e-6) == Names());
  CHECK_THAT(testing::refusal([&] { scenario.solve({.most_steps = 1e7}); }),
             Says("too large to solve exactly") && Says("s.upper"));
}

TEST_CASE("the solver's digits depend on neither the threads nor the instruction set", "[digits]") {
  const auto solved_on = [](int threads) {
    Solution solution;
    with_threads(threads, [&] { solution = testing::solved("yahtzee", short_game()); });
    return solution.histograms;
  };
  const auto expected = solved_on(1);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    CAPTURE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    CHECK(solved_on(3) == expected);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("the adviser ranks keeps and boxes by the final score") {
  const Section keeps = advice_at("dice=[1,2,4,5,6] rolls_left=1 open=[chance] upper=63 score=200");
  CHECK(keeps.rows.size() == 32);
  CHECK(keeps.rows[0] == std::vector<Cell>{"keep 4-5-6", 222.0, 22.0, 0.0, "yes", 222.0});
  CHECK(keeps.rows.back()[0] == Cell("keep 1-2"));

  const Section boxes =
      advice_at("dice=[1,1,1,5,6] rolls_left=0 open=[ones,chance] upper=60", {"players=greedy"});
  REQUIRE(boxes.rows.size() == 2);
  CHECK(boxes.rows[0][0] == Cell("3 in ones"));
  CHECK_THAT(std::get<double>(boxes.rows[0][1]), Near(60 + 3 + 35 + (70.0 / 3)));
  CHECK(boxes.rows[1][4] == Cell("yes"));
  CHECK_THAT(boxes.text, Says("add score=N"));
}

TEST_CASE("the adviser refuses a scorecard that cannot be, and says what can") {
  const auto [fields, cure] = GENERATE(table<std::string, std::string>({
      {"rolls_left=3", "from 2"},
      {"rolls_left=0 upper=4", "no upper box is filled"},
      {"rolls_left=0 filled=[sixes] upper=8", "the nearest is 6 or 12"},
      {"rolls_left=0 filled=[sixes] upper=12 score=5", "already make 12"},
      {"rolls_left=0 yahtzee_scored=true", "filled=[yahtzee]"},
      {"rolls_left=0 open=[ful-house]", "did you mean 'full-house'"},
      {"rolls_left=0 open=[sixes,Sixes]", "listed twice"},
      {"rolls_left=0 open=[chance]", "leaves chance out"},
      {"rolls_left=0 open=[]", "the game is over"},
      {"rolls_left=0 open=[sixes] filled=[twos]", "give one of them"},
  }));
  const std::string all = "dice=[1,2,3,4,4] " + fields;
  CHECK_THAT(testing::refusal([&] { advice_at(all, short_game()); }), Says(cure));
}

TEST_CASE("each mistake that explain lists is one that the adviser confirms") {
  const Names settings = short_game({"players=greedy"});
  const Section mistakes = testing::scenario_of("yahtzee", settings).explain().back();
  REQUIRE(mistakes.rows.size() > 5);
  for (const std::vector<Cell>& mistake : std::span(mistakes.rows).first(5)) {
    const Section advice = advice_at(std::get<std::string>(mistake[0]), settings);
    const auto played =
        std::ranges::find(advice.rows, Cell("yes"), [](auto& row) { return row[4]; });
    REQUIRE(played != advice.rows.end());
    CHECK((*played)[0] == mistake[1]);
    CHECK_THAT(std::get<double>((*played)[3]), Near(std::get<double>(mistake[4]), 1e-10));
  }
}

}  // namespace
}  // namespace alea::exact
