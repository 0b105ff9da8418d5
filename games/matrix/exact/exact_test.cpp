#include <fmt/format.h>

#include <functional>
#include <random>

#include "testing/catch.hpp"
#include "testing/explanations.hpp"
#include "testing/helpers.hpp"
#include "testing/json.hpp"

namespace alea::matrix_test {
namespace {

using testing::lines_of;
using testing::section_on;
using testing::with;

constexpr Effort kEverything = {.fractions = true, .solved_metrics = true};

std::string payoffs_setting(int rows, int columns,
                            const std::function<std::string(int, int)>& pair) {
  Names lines;
  for (int row = 0; row < rows; ++row) {
    Names cells;
    for (int column = 0; column < columns; ++column) cells.push_back("[" + pair(row, column) + "]");
    lines.push_back("[" + join(cells) + "]");
  }
  return "rules.payoffs=[" + join(lines) + "]";
}

Section table_of(const std::string& title, const std::string& payoffs) {
  return section_on(title, testing::solved("matrix", {"rules.payoffs=" + payoffs}).sections);
}

std::string refusal_of(const Names& settings) {
  return testing::refusal([&] { testing::solved("matrix", settings); });
}

TEST_CASE("the shipped matrix games have their known answers") {
  const Solution prisoners = testing::shipped("matrix/prisoners-dilemma").solve(kEverything);
  CHECK(lines_of(prisoners.sections[0]) == Names{"1 | pure | confess | confess | -5 | -5"});
  CHECK(lines_of(prisoners.sections[1]) ==
        Names{"1 | 1 | silent | strictly | confess", "1 | 2 | silent | strictly | confess"});

  const Solution pennies = testing::shipped("matrix/matching-pennies").solve(kEverything);
  CHECK(pennies.metrics.at("payoff[1]").fraction == "-1/5");
  CHECK(lines_of(pennies.sections[0]) ==
        Names{"1 | mixed | heads: 1/2, tails: 1/2 | heads: 1/2, tails: 1/2 | 0 | 0"});

  Scenario battle = testing::shipped("matrix/battle-of-the-sexes");
  const Solution mixed = battle.solve(kEverything);
  CHECK(mixed.metrics.at("equilibria").value == 3);
  CHECK(mixed.metrics.at("row[opera]").fraction == "2/3");
  CHECK(mixed.metrics.at("column[opera]").fraction == "1/3");
  CHECK(mixed.metrics.at("payoff[2]").fraction == "2/3");
  CHECK_THAT(mixed.sections[0].text, Says("not degenerate"));
  CHECK_THAT(battle.notes().at(0), Says("number 3 of the 3"));

  const Solution demands = testing::shipped("matrix/demand-game").solve(kEverything);
  CHECK(demands.metrics.at("row[2]").value == 1);
  CHECK(std::ranges::count(demands.sections[0].rows, Cell("pure"),
                           [](const auto& row) { return row[1]; }) == 6);
  CHECK_THAT(demands.sections[0].text, Says("is degenerate") && Says("extreme equilibria"));
}

TEST_CASE("a game of coordination has an equilibrium for every set of moves") {
  const int size = GENERATE(1, 3, 12);
  const std::string payoffs = payoffs_setting(
      size, size, [](int row, int column) { return row == column ? "1, 0.5" : "0, 0"; });
  CHECK(testing::exact_value("matrix", {payoffs}, "equilibria") == (1 << size) - 1);
}

TEST_CASE("random games have an odd number of equilibria, from which no response gains") {
  std::mt19937 random(GENERATE(range(0U, 20U)));
  const auto below = [&](unsigned limit) { return static_cast<int>(random() % limit); };
  const int rows = 2 + below(6);
  const int columns = 2 + below(6);
  const std::string payoffs = payoffs_setting(rows, columns, [&](int, int) {
    const int first = below(2'000'000) - 1'000'000;
    return fmt::format("{}, {}", first, below(2'000'000));
  });
  CAPTURE(payoffs);
  const auto count = static_cast<int>(testing::exact_value("matrix", {payoffs}, "equilibria"));
  CHECK(count % 2 == 1);
  for (int number = 1; number <= count; ++number) {
    const Names game = {payoffs, fmt::format("strategies.equilibrium.number={}", number)};
    const auto payoff = [&](const char* players, const char* metric) {
      return testing::scenario_of("matrix", with(game, {players}))
          .solve({})
          .metrics.at(metric)
          .value;
    };
    CHECK(payoff("players=[best_response,equilibrium]", "payoff[1]") ==
          payoff("players=equilibrium", "payoff[1]"));
    CHECK(payoff("players=[equilibrium,best_response]", "payoff[2]") ==
          payoff("players=equilibrium", "payoff[2]"));
  }
}

TEST_CASE("a degenerate game is named, with all its extreme equilibria") {
  // Seat 2 is indifferent against row 1, which is best while column 1 has a chance of 2/3 or more.
  const Section table = table_of("equilibria", "[[[3,3],[3,3]], [[2,2],[5,6]], [[0,3],[6,1]]]");
  CHECK_THAT(table.text,
             Says("is degenerate: when seat 1 plays 1 move (1), seat 2 has 2 best responses"));
  CHECK(lines_of(table) == Names{"1 | pure | 1 | 1 | 3 | 3",
                                 "2 | mixed | 1 | 1: 2/3, 2: 1/3 | 3 | 3",
                                 "3 | mixed | 2: 1/3, 3: 2/3 | 1: 1/3, 2: 2/3 | 4 | 8/3"});
  CHECK(testing::exact_value("matrix", {payoffs_setting(12, 12, [](int, int) { return "0, 0"; })},
                             "equilibria") == 144);
}

TEST_CASE("a move may be dominated by a mix, weakly, or only once others are gone") {
  CHECK(lines_of(table_of("Dominated", "[[[3,0],[0,1]], [[0,1],[3,0]], [[1,0],[1,0]]]")) ==
        Names{"1 | 1 | 3 | strictly | 1: 1/2, 2: 1/2"});
  CHECK(lines_of(table_of("Dominated",
                          "[[[2,0],[0,1],[1,0]], [[0,1],[2,0],[1,2]], [[1,0],[1,0],[0,0]]]"))
            .at(0) == "1 | 1 | 3 | weakly | 1: 1/2, 2: 1/2");
  CHECK(lines_of(table_of("Dominated", "[[[1,0],[1,2],[0,1]], [[0,3],[0,1],[2,0]]]")) ==
        Names{"1 | 2 | 3 | strictly | 2", "2 | 1 | 2 | strictly | 1", "3 | 2 | 1 | strictly | 2"});
  // Equal moves do not dominate each other.
  CHECK(table_of("Dominated", "[[[1,1]], [[1,2]]]").rows.empty());
}

TEST_CASE("a faulty matrix or mix is refused with its cure") {
  CHECK_THAT(refusal_of({"rules.payoffs=[[1,2],[3,4]]"}), Says("payoffs[1][1] must be a pair"));
  CHECK_THAT(refusal_of({"rules.payoffs=[[[1,2],[3,4]],[[1,2]]]"}),
             Says("row 2 of 'payoffs' has 1 pair"));
  CHECK_THAT(refusal_of({"rules.payoffs=[[[1,lots]]]"}), Says("must be a number"));
  CHECK_THAT(refusal_of({"rules.payoffs=[[[0,'1/0']]]"}),
             Says("'payoffs[1][1][2]'") && Says("-1/3"));
  CHECK_THAT(refusal_of({"rules.rows=['=1','1']"}), Says("cannot start with '='"));
  CHECK_THAT(refusal_of({payoffs_setting(2, 13, [](int, int) { return "0, 0"; })}),
             Says("from 1 to 12 columns"));
  CHECK_THAT(refusal_of({"rules.rows=[a,b,c]"}), Says("3 names") && Says("2 rows"));
  CHECK_THAT(refusal_of({"rules.columns=[up,Up]"}), Says("twice"));
  CHECK_THAT(refusal_of({"players=fixed", "strategies.fixed.mix=[0.33,0.66]"}),
             Says("adds up to 0.99") && Says("[1, 2]"));
  CHECK_THAT(refusal_of({"players=fixed", "strategies.fixed.mix=[1]"}), Says("give one for each"));
  CHECK_THAT(refusal_of({"players=fixed", "strategies.fixed.move=3"}), Says("unknown row '3'"));
  CHECK_THAT(refusal_of({"strategies.equilibrium.number=2"}), Says("at most 1"));
  CHECK_THAT(refusal_of({"players=best_response"}), Says("use 'equilibrium' for both"));
}

TEST_CASE("a payoff may be a fraction, and one that games must round has a note") {
  CHECK(lines_of(table_of("equilibria", "[[['1/3','-1/3'],[0,0]], [[0,0],[1,-1]]]")) ==
        Names{"1 | mixed | 1: 3/4, 2: 1/4 | 1: 3/4, 2: 1/4 | 1/4 | -1/4"});
  Scenario wide = testing::scenario_of("matrix", {"rules.payoffs=[[[1e12,0],[0.001,1]]]"});
  CHECK(wide.solve(kEverything).metrics.at("payoff[1]").fraction == "1/1000");
  CHECK_THAT(wide.notes().at(0), Says("count 0.001 as 0"));
}

TEST_CASE("one payoff can be set alone, and a move's name may have spaces") {
  const Names game = {"rules.payoffs[1][1][1]=3", "rules.columns=['go left', 'go right']",
                      "metric=column[go left]"};
  CHECK(testing::solved("matrix", game).metrics.at("column[go left]").fraction == "1/3");
}

TEST_CASE("the equilibria are stored with a result, and shown from it again") {
  const testing::Scratch folder;
  const std::string stored = folder.path("solved.json");
  const testing::Outcome solved = testing::run_alea({"solve", "matrix", "--out", stored});
  CHECK_THAT(solved.out, Says("1: 1/2, 2: 1/2"));
  CHECK(testing::run_alea({"report", stored}).out == solved.out);
}

}  // namespace
}  // namespace alea::matrix_test
