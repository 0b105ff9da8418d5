#include "core/measures.hpp"

#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea {
namespace {

using testing::exact_value;

TEST_CASE("a count can be compared with any number") {
  const auto chance = [](const std::string& metric) {
    return exact_value("duel", {"seats=1"}, metric);
  };
  CHECK_THAT(chance("sum[>=11]"), Near(1.0 / 3));
  CHECK_THAT(chance("SUM[ >= 10.5 ]"), Near(1.0 / 3));
  CHECK_THAT(chance("sum[<=3]"), Near(3.0 / 324));
  CHECK(chance("sum[=7.5]") == 0);
  CHECK(chance("sum[=13]") == 0);
  CHECK(chance("sum[<=-4]") == 0);
  CHECK(chance("sum[>=1e30]") == 0);
  CHECK(chance("sum[>=-4]") == 1);
  CHECK(chance("sum[<=1000000]") == 1);
}

TEST_CASE("a comparison follows the scale of its metric") {
  const Solution match = testing::solved("duel");
  CHECK_THAT(exact_value("duel", {}, "score[2][>=1]"), Near(match.metrics.at("win[2]").value));
  CHECK_THAT(exact_value("duel", {}, "score[2][<=0]"), Near(match.metrics.at("win[1]").value));
  CHECK_THAT(exact_value("duel", {}, "score[1][=0.5]"), Near(match.metrics.at("draw").value));
}

TEST_CASE("a costly family is measured only when it is named, by number or by label") {
  const auto has_visited = [](const Names& settings) {
    return testing::solved("monopoly-turns", settings).metrics.contains("visited[39]");
  };
  CHECK_FALSE(has_visited({"rules.turns=2"}));
  CHECK(has_visited({"rules.turns=2", "metric=visited[Illinois Avenue]"}));
}

TEST_CASE("an unknown metric gets the nearest and a short list") {
  const auto message = [](const std::string& game, const std::string& metric) {
    return testing::refusal([&] { testing::scenario_of(game, {"metric=" + metric}); });
  };
  CHECK_THAT(message("monopoly-turns", "shere[24]"),
             Says("did you mean 'share[24]'? Allowed: rolls, position[0] to position[40],"));
  CHECK_THAT(message("duel", "draw[>=1]"), Says("draw is a chance and not a number"));
}

}  // namespace
}  // namespace alea
