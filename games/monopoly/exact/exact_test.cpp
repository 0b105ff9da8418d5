#include "games/bargaining/nash.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"
#include "validate/estimate.hpp"

namespace alea::exact {
namespace {

Solution earnings_of(const Names& settings) {
  return testing::scenario_of("monopoly", settings).solve({.solved_metrics = true});
}

TEST_CASE("monopoly: rents and paybacks follow from Collins' landings") {
  const Solution exact = earnings_of({});
  const auto value = [&](const char* metric) { return exact.metrics.at(metric).value; };
  CHECK_THAT(value("long_run[19]"), Near(0.030852, 1e-6));
  CHECK_THAT(value("turn_rent[19:hotel]") / value("turn_rent[39:hotel]"),
             Near(1000 * 3.0852 / (2000 * 2.6260), 1e-4));
  CHECK_THAT(value("turn_rent[19:set]"), Near(2 * value("turn_rent[19:alone]")));
  CHECK_THAT(value("payback[19:3]") * value("turn_rent[19:3]"), Near(200 + 300, 1e-9));
  CHECK_FALSE(exact.metrics.contains("win[1]"));
  CHECK_THAT(exact.notes.at(0), Says("No exact solver"));
}

// Cards lead to the railroad and the utility, and change their rents.
TEST_CASE("monopoly: the exact rent for a rival's turn is what long games collect") {
  constexpr int kRounds = 20'000;
  const std::string jail = GENERATE("leave", "stay");
  const testing::Scratch folder;
  const std::string board = folder.write("board.toml", R"(
    chance = [{name='A', move_to_next='railroad', rent_times=2}, {name='B', move_back=2},
              {name='C', move_to_next='utility', roll_times=10}, {name='D', go_to_jail=true}]
    squares = [{name='Go', type='go'}, {name='U', type='utility', price=9, rent=4},
               {name='J', type='jail'}, {name='?', type='chance'},
               {name='R', type='railroad', price=9, rent=25},
               {name='S', colour='red', price=9, house_cost=5, rent=[1, 2, 3, 4, 5, 6]},
               {name='P', type='free-parking'}])");
  const Names settings = {"players=passive",
                          "strategies.passive.jail_early=" + jail,
                          "strategies.passive.jail_late=" + jail,
                          "rules.replace_cards=true",
                          "rules.board=" + board,
                          "rules.starting_cash=1e9",
                          "rules.max_rounds=" + std::to_string(kRounds),
                          "rules.position.seats=[{}, {owns=['U', 'railroad'], houses={red=2}}]"};
  Scenario scenario = testing::scenario_of("monopoly", settings);
  const Tally tally = testing::played(scenario, 50);
  const Solution exact = earnings_of(settings);
  for (const auto& [rent, solved] : {std::pair("rent[1]", "turn_rent[1:set]"),
                                     {"rent[4]", "turn_rent[4:set]"},
                                     {"rent[5]", "turn_rent[5:2]"}}) {
    const auto seen = validate::estimate(scenario.request(rent, {}), scenario.measures(), tally)
                          .value_or(validate::Estimate());
    CHECK_THAT(seen.value, Near(kRounds * exact.metrics.at(solved).value, 5 * seen.standard_error));
    CHECK(seen.standard_error < seen.value / 100);
  }
}

TEST_CASE("monopoly: validate checks movement alone, and says so") {
  const testing::Scratch folder;
  const std::string config = folder.write("m.toml", "game = 'monopoly'\ngames = 3000\nseed = 1");
  const testing::Outcome outcome = testing::run_alea({"validate", config});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, Says("nothing else") && Says("share[40]") && !Says("win[1]"));

  const std::string other = folder.write("uk.toml", "game = 'monopoly'\nrules.board = 'uk'");
  CHECK(testing::run_alea({"validate", config, "--against", other}).status == 1);
}

TEST_CASE("the split that prices trades maximises Nash's product") {
  const double power = GENERATE(0.1, 0.5, 0.75);
  const auto product = [&](double own) {
    return std::pow(own - 30, power) * std::pow(130 - own, 1 - power);
  };
  const double split = nash_split(30.0, 100.0, power);
  CHECK(product(split) > product(split - 0.01));
  CHECK(product(split) > product(split + 0.01));
}

}  // namespace
}  // namespace alea::exact
