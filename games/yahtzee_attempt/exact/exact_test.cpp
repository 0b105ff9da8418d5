#include "games/yahtzee_attempt/exact/exact.hpp"

#include <cmath>

#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea::exact {
namespace {

ExactValue value_of(const Names& settings, const std::string& metric = "success") {
  return testing::solved("yahtzee-attempt", settings).metrics.at(metric);
}

TEST_CASE("the chance of a Yahtzee under each strategy") {
  CHECK(value_of({}).fraction == "347897/7558272");
  CHECK(value_of({"players=commonest"}).fraction == "347897/7558272");
  CHECK(value_of({"players=stubborn"}).fraction == "4108139/90699264");
  CHECK(value_of({"players=face"}).fraction == "186439141/13060694016");
  CHECK_THAT(value_of({"players=reroll"}).value, Near(1 - std::pow(1295.0 / 1296, 3)));
  CHECK_THAT(value_of({"rules.weights=[1,1,1,1,1,3]"}).value, Near(0.24766490530601));
}

TEST_CASE("the best chance of each goal") {
  const auto [goal, chance] = GENERATE(table<std::string, double>({
      {"four-of-a-kind", 0.290793583506918},
      {"three-of-a-kind", 0.743195270029975},
      {"full-house", 0.362882878520381},
      {"small-straight", 0.615442312903607},
      {"large-straight", 0.261095016734114},
  }));
  CHECK_THAT(value_of({"rules.goal=" + goal}).value, Near(chance));
}

TEST_CASE("the groups and patterns of the final dice") {
  CHECK_THAT(value_of({"players=commonest"}, "group[3]").value, Near(0.452401686523057));
  CHECK(value_of({"rules.rolls=1"}, "pattern[3+2]").fraction == "25/648");
  CHECK(value_of({"rules.rolls=1", "rules.dice=4"}, "pattern[2+2]").fraction == "5/72");
}

TEST_CASE("with unlimited rolls, ten pass 50% and 23 pass 95%") {
  const std::string strategy = GENERATE("players=commonest", "players=optimal");
  const Solution solution = testing::solved("yahtzee-attempt", {strategy, "rules.rolls=unlimited"});
  const auto by = [&](int roll) {
    return solution.metrics.at("success_by[" + std::to_string(roll) + "]");
  };
  CHECK(solution.metrics.at("rolls").fraction == "191283/17248");
  CHECK(by(3).fraction == "347897/7558272");
  CHECK((by(9).value < 0.5 && by(10).value > 0.5));
  CHECK((by(22).value < 0.95 && by(23).value > 0.95));
}

TEST_CASE("optimal still hurries when success is all but certain") {
  const double unlimited = value_of({"rules.rolls=unlimited", "rules.dice=3"}, "rolls").value;
  CHECK_THAT(value_of({"rules.rolls=400", "rules.dice=3"}, "rolls").value, Near(unlimited, 1e-9));
}

TEST_CASE("explain gives the published transition matrix, with its switch from a pair") {
  const Explanation sections =
      testing::scenario_of("yahtzee-attempt", {"players=commonest"}).explain();
  using Row = std::vector<Cell>;
  CHECK(sections[1].rows == std::vector<Row>{{"1", "5/54", "25/36", "125/648", "25/1296", "1/1296"},
                                             {"2", "0", "5/9", "10/27", "5/72", "1/216"},
                                             {"3", "0", "0", "25/36", "5/18", "1/36"},
                                             {"4", "0", "0", "0", "5/6", "1/6"}});
  CHECK(sections[2].rows[0][1] == Cell(10.0));
  CHECK(sections[2].rows[1][1] == Cell(23.0));
}

TEST_CASE("what cannot end, or cannot be held, is refused with the reason") {
  const auto message = [](const Names& settings) {
    return testing::refusal([&] { value_of(settings); });
  };
  CHECK_THAT(message({"rules.rolls=unlimited", "rules.goal=large-straight", "rules.sides=4"}),
             Says("no roll can give a large-straight"));
  CHECK_THAT(message({"rules.rolls=unlimited", "rules.goal=full-house", "players=commonest"}),
             Says("'commonest' can get stuck"));
  CHECK_THAT(message({"rules.dice=10", "rules.sides=20"}), Says("has 90,135,045 states"));
  CHECK(value_of({"rules.goal=large-straight", "rules.sides=4"}).fraction == "0");
}

}  // namespace
}  // namespace alea::exact
