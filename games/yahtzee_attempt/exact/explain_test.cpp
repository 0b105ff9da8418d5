// What `explain` says of options and mistakes, against `solve` and against sums done by hand.
#include <fmt/format.h>

#include "testing/catch.hpp"
#include "testing/explanations.hpp"
#include "testing/helpers.hpp"

namespace alea::yahtzee_attempt_explain_test {
namespace {

using testing::as_played;
using testing::exact_value;
using testing::losses_of;
using testing::number_of;
using testing::options_at;
using testing::over_first_rolls;
using testing::whole_cost;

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

}  // namespace
}  // namespace alea::yahtzee_attempt_explain_test
