// What `explain` says of options and mistakes, against `solve` and against sums done by hand.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "io/fields.hpp"
#include "testing/catch.hpp"
#include "testing/explanations.hpp"
#include "testing/helpers.hpp"

namespace alea::yahtzee_explain_test {
namespace {

using testing::as_played;
using testing::exact_value;
using testing::losses_of;
using testing::number_of;
using testing::options_at;
using testing::script_setting;
using testing::whole_cost;
using testing::with;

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

}  // namespace
}  // namespace alea::yahtzee_explain_test
