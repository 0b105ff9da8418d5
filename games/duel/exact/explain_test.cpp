// What `explain` says of options and mistakes, against `solve` and against sums done by hand.
#include <fmt/format.h>

#include "testing/catch.hpp"
#include "testing/explanations.hpp"
#include "testing/helpers.hpp"

namespace alea::duel_explain_test {
namespace {

using testing::as_played;
using testing::exact_value;
using testing::losses_of;
using testing::number_of;
using testing::options_at;
using testing::over_first_rolls;
using testing::top_of;
using testing::whole_cost;
using testing::with;

double over_first_advice(const Names& duel, const std::function<double(const Section&)>& value) {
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
  CHECK_THAT(over_first_advice(duel, [&](const Section& at) { return as_played(at, name); }),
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
  CHECK_THAT(over_first_advice(
                 match, [](const Section& at) { return top_of(at, "score[2] (best play)"); }),
             Near(best));
  CHECK_THAT(whole_cost(losses_of("duel", match)),
             Near(exact_value("duel", match, "score[2]") - best));
  // Seat 2 replies in the last round, one behind: it draws the match by rolling 3-3.
  const Section last = options_at("duel", with(match, {"metric=draw"}),
                                  "dice=[1,3] rolls_left=1 round=4 lead=-1 target=5");
  CHECK_THAT(number_of(last, "3", "draw (own play)"), Near(1.0 / 3));
  CHECK_THAT(last.text, Says("No best play is shown for draw, since it has no direction"));
}

TEST_CASE("explain: the chance of winning with every keep, as worked out by hand") {
  const Explanation sections = testing::shipped("duel/keep-tables").explain();
  const auto cell = [&](const char* title, const char* roll, const char* keep, const char* column) {
    const Section table = testing::section_on(title, sections);
    const auto row = std::ranges::find_if(table.rows, [&](const std::vector<Cell>& cells) {
      return cells[0] == Cell(roll) && cells[1] == Cell(keep);
    });
    REQUIRE(row != table.rows.end());
    return std::get<std::string>(row->at(testing::column_of(table, column)));
  };
  CHECK(cell("1 roll left", "2-4", "4", "7") == "1/2 *");
  CHECK(cell("1 roll left", "2-4", "2", "7") == "1/6");
  CHECK(cell("1 roll left", "2-4", "nothing", "7") == "5/12");
  CHECK(cell("1 roll left", "2-4", "2-4", "7") == "0");
  // Two chances of a six, and with both kept, one.
  CHECK(cell("2 rolls left", "1-6", "6", "11") == "11/36 *");
  CHECK(cell("2 rolls left", "1-6", "1-6", "11") == "1/6");
  // The starter's 12 wins unless the responder gets two sixes, each with three tries.
  CHECK(cell("1 roll left", "6-6", "6-6", "starting") ==
        fmt::format("{}/46656 *", 46656 - (91 * 91)));
  CHECK(testing::section_on("1 roll left", sections).rows.size() == 78);
}

TEST_CASE(
    "explain: the tables of keeps give mean sums with one seat, and say when they are too large") {
  const Explanation solo = testing::scenario_of("duel", {"seats=1", "rules.dice=1"}).explain();
  CHECK(testing::lines_of(testing::section_on("2 rolls left", solo)).at(7) ==
        "4 | nothing | 17/4 *");
  const Explanation large =
      testing::scenario_of("duel", {"rules.dice=5", "players=solo"}).explain();
  CHECK_THAT(large.back().text, Says("limit of 20,000 cells"));
}

}  // namespace
}  // namespace alea::duel_explain_test
