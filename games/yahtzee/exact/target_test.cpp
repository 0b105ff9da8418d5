#include <fmt/format.h>

#include <cmath>

#include "core/parallel.hpp"
#include "testing/catch.hpp"
#include "testing/explanations.hpp"
#include "testing/helpers.hpp"

namespace alea::yahtzee_target_test {
namespace {

using testing::exact_value;
using testing::with;

Names aiming_for(int score, const Names& rules) {
  return with(rules, {"players=target", fmt::format("strategies.target.score={}", score)});
}

double chance_of(int score, const Names& rules) {
  return exact_value("yahtzee", aiming_for(score, rules), fmt::format("score[>={}]", score));
}

const Names& short_game() {
  static const Names rules = {"rules.boxes=[twos,sixes,full-house,yahtzee,chance]",
                              "rules.upper_target=24"};
  return rules;
}

TEST_CASE("a target in one box has its known chance") {
  CHECK_THAT(chance_of(50, {"rules.boxes=[yahtzee]"}), Near(347897.0 / 7558272, 1e-9));
  // Each die has three tries at a six.
  const double six = 91.0 / 216;
  CHECK_THAT(chance_of(24, {"rules.boxes=[sixes]"}),
             Near(std::pow(six, 4) * (5 - (4 * six)), 1e-9));
  CHECK_THAT(chance_of(30, {"rules.boxes=[chance]"}), Near(std::pow(six, 5), 1e-9));
  CHECK_THAT(chance_of(40, {"rules.boxes=[chance]", "rules.upper_target=0"}), Near(1));
}

TEST_CASE("a target that only the upper bonus reaches is played as the bonus is") {
  const Names rules = {"rules.boxes=[threes,fives,sixes]", "rules.upper_target=44",
                       "rules.upper_bonus=100"};
  const std::string at = "dice=[3,3,5,6,6] rolls_left=2";
  const Section bonus = testing::options_at("yahtzee", with(rules, {"metric=upper_bonus"}), at);
  const Section aimed = testing::options_at("yahtzee", aiming_for(100, rules), at);
  const Section asked = testing::options_at("yahtzee", with(rules, {"metric=score[>=100]"}), at);
  for (const std::vector<Cell>& row : bonus.rows) {
    const auto& keep = std::get<std::string>(row[0]);
    const double best = testing::number_of(bonus, keep, "upper_bonus (best play)");
    CHECK_THAT(testing::number_of(aimed, keep, "score[>=100] (own play)"), Near(best, 1e-6));
    CHECK_THAT(testing::number_of(asked, keep, "score[>=100] (best play)"), Near(best, 1e-6));
  }
  CHECK(testing::cell_of(aimed, std::get<std::string>(bonus.rows[0][0]), "target plays it") ==
        Cell("yes"));
}

TEST_CASE(
    "the strategy reaches its target as often as its values say, and more often than others") {
  const int score = GENERATE(30, 90, 150, 260);
  const std::string id = fmt::format("score[>={}]", score);
  const double chance = chance_of(score, short_game());
  const Solution cheap =
      testing::scenario_of("yahtzee", aiming_for(score, short_game())).solve({.most_steps = 0});
  CHECK(cheap.metrics.size() == 1);
  CHECK_THAT(cheap.metrics.at(id).value, Near(chance, 1e-6 * chance));
  CHECK(chance > exact_value("yahtzee", with(short_game(), {"metric=" + id}), id));
  CHECK(chance >
        exact_value("yahtzee", with(aiming_for(score + 9, short_game()), {"metric=" + id}), id));
}

TEST_CASE("a target that is certain is played for the mean") {
  CHECK_THAT(
      exact_value("yahtzee", aiming_for(5, {"rules.boxes=[fours,large-straight,chance]"}), "score"),
      Near(exact_value("yahtzee", {"rules.boxes=[fours,large-straight,chance]"}, "score"), 1e-8));
}

TEST_CASE("a target's solution has the same digits on any number of threads") {
  const auto mean_on = [](int threads) {
    double mean = 0;
    with_threads(threads,
                 [&] { mean = exact_value("yahtzee", aiming_for(90, short_game()), "score"); });
    return mean;
  };
  CHECK(mean_on(1) == mean_on(3));
}

TEST_CASE("explain: a target is set against playing for the mean") {
  const Section totals =
      testing::scenario_of("yahtzee", aiming_for(90, short_game())).explain().back();
  CHECK_THAT(testing::number_of(totals, "target", "score[>=90]"),
             Near(chance_of(90, short_game())));
  CHECK_THAT(testing::number_of(totals, "optimal", "mean score"),
             Near(exact_value("yahtzee", short_game(), "score"), 1e-9));
}

TEST_CASE("a target above the highest score is refused") {
  CHECK_THAT(testing::refusal([] { chance_of(181, {"rules.boxes=[sixes,yahtzee]"}); }),
             Says("must be at most 180"));
  CHECK_THAT(testing::refusal([] { chance_of(61, {"rules.boxes=[sixes,chance]"}); }),
             Says("must be at most 60"));
}

TEST_CASE("the best chances of 250 and of 300 in the whole game", "[heavy]") {
  const auto [score, chance] = GENERATE(table<int, double>({{250, 0.541861}, {300, 0.1760188}}));
  Scenario scenario =
      testing::shipped("yahtzee/target", {fmt::format("strategies.target.score={}", score)});
  CHECK_THAT(scenario.solve({.most_steps = 0}).metrics.at(scenario.headline().id()).value,
             Near(chance, 1e-6));
}

}  // namespace
}  // namespace alea::yahtzee_target_test
