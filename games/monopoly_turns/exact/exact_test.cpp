#include "games/monopoly_turns/exact/exact.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea::exact {
namespace {

using testing::exact_value;

// Truman Collins' long-run landings, in per cent.
constexpr std::array kCollinsLeave = {
    3.0961, 2.1314, 1.8849, 2.1624, 2.3285, 2.9631, 2.2621, 0.8650, 2.3210, 2.3003, 2.2695,
    2.7017, 2.6040, 2.3721, 2.4649, 2.9200, 2.7924, 2.5945, 2.9356, 3.0852, 2.8836, 2.8358,
    1.0480, 2.7357, 3.1858, 3.0659, 2.7072, 2.6789, 2.8074, 2.5861, 0.0000, 2.6774, 2.6252,
    2.3661, 2.5006, 2.4326, 0.8669, 2.1864, 2.1799, 2.6260, 3.9499};
constexpr std::array kCollinsStay = {
    2.9143, 2.0073, 1.7750, 2.0369, 2.1934, 2.8010, 2.1317, 0.8152, 2.1874, 2.1680, 2.1392,
    2.5560, 2.6140, 2.1741, 2.4255, 2.6354, 2.6802, 2.2957, 2.8210, 2.8118, 2.8253, 2.6143,
    1.0448, 2.5671, 2.9929, 2.8930, 2.5370, 2.5191, 2.6507, 2.4381, 0.0000, 2.5236, 2.4721,
    2.2276, 2.3531, 2.2906, 0.8158, 2.0595, 2.0521, 2.4832, 9.4569};

std::vector<double> by_square(const Names& settings, const std::string& family) {
  const Solution solution =
      testing::scenario_of("monopoly-turns", settings).solve({.solved_metrics = true});
  std::vector<double> values;
  for (int square = 0; square <= 40; ++square) {
    values.push_back(solution.metrics.at(family + "[" + std::to_string(square) + "]").value);
  }
  return values;
}

TEST_CASE("Collins' two tables") {
  const auto leave = by_square({}, "long_run");
  const auto stay = by_square({"players=stay", "rules.jail_doubles_roll_again=true"}, "long_run");
  for (std::size_t square = 0; square < leave.size(); ++square) {
    CHECK_THAT(100 * leave[square], Near(kCollinsLeave[square], 1e-4));
    CHECK_THAT(100 * stay[square], Near(kCollinsStay[square], 1e-4));
  }
}

TEST_CASE("Project Euler 84's likeliest squares") {
  const auto top_three = [](const std::string& sides) {
    std::vector<double> shares = by_square({sides}, "long_run");
    shares[10] += shares[40];
    std::vector<int> squares(40);
    std::iota(squares.begin(), squares.end(), 0);
    std::ranges::sort(squares, std::greater(), [&](int square) { return shares[square]; });
    return std::vector(squares.begin(), squares.begin() + 3);
  };
  CHECK(top_three("rules.sides=6") == std::vector{10, 24, 0});
  CHECK(top_three("rules.sides=4") == std::vector{10, 15, 24});
}

TEST_CASE("the first turns have their independently computed values") {
  CHECK_THAT(exact_value("monopoly-turns", {"rules.turns=50"}, "rolls"),
             Near(59.3373386603768, 1e-11));
  CHECK_THAT(exact_value("monopoly-turns", {"rules.turns=50", "players=stay"}, "position[12]"),
             Near(0.0257258981869836));
  CHECK_THAT(exact_value("monopoly-turns", {"rules.turns=10", "rules.sides=4"}, "position[7]"),
             Near(0.00627488771087407));
}

TEST_CASE("with every switch off, the token only adds dice") {
  const Names plain = {"rules.turns=2",          "rules.cards=false", "rules.doubles=false",
                       "rules.go_to_jail=false", "rules.start=38",    "metric=visited[2]"};
  const Solution solution = testing::solved("monopoly-turns", plain);
  CHECK(solution.metrics.at("position[12]").fraction == "73/648");
  CHECK(solution.metrics.at("visited[2]").fraction == "109/1296");
  CHECK(solution.metrics.at("visited[38]").fraction == "0");  // starting there is no landing
  CHECK(solution.metrics.at("long_run[30]").fraction == "1/40");
}

TEST_CASE("a long game tends to the long run, and says that it was extended") {
  const Solution solution = testing::solved("monopoly-turns", {"rules.turns=1e7", "players=stay"});
  const auto value = [&](const std::string& id) { return solution.metrics.at(id).value; };
  CHECK_THAT(value("share[40]"), Near(value("long_run[40]"), 1e-7));
  CHECK_THAT(value("position[40]"), Near(0.109425403999148));
  CHECK_THAT(value("long_run_turns[40]"), Near(0.109425403999148));
  CHECK(solution.metrics.at("share[40]").tolerance > 0);
}

TEST_CASE("cards that lead to cards are solved exactly, unless they never let go") {
  const auto board = [](const std::string& deck) {
    return Names{
        "rules.turns=1", "rules.sides=1", "rules.doubles=false",
        "rules.board={squares=[{name='J',type='jail'},{name='A'},{name='C',type='chance'}],"
        "chance=[{name='again',move_to=2,copies=3}" +
            deck + "]}"};
  };
  const Names leaky = board(",{name='on',move_to=1,copies=2},{name='stay'}");
  CHECK(testing::solved("monopoly-turns", leaky).metrics.at("position[1]").fraction == "2/3");
  CHECK_THAT(testing::refusal([&] { testing::solved("monopoly-turns", board("")); }),
             Says("may never end"));
}

}  // namespace
}  // namespace alea::exact
