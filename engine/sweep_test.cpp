#include "testing/catch.hpp"
#include "testing/json.hpp"

namespace alea {
namespace {

using testing::Json;
using testing::json_on;
using testing::run_on;

constexpr const char* kSwept = R"(
game = "duel"
games = 2000
seed = 3
players = ["timid", "solo"]
compare = ["timid", "solo"]
strategies.timid = { kind = "threshold", keep_from = [4, 4] }
[sweep]
"strategies.timid.keep_from[1]" = { from = 4, to = 6 }
rules.rounds = [1, "2"]
)";

TEST_CASE("a sweep gives every combination, the last key fastest, each as if it were run alone") {
  const std::string command = GENERATE("run", "solve", "validate", "compare");
  const Json results = json_on(kSwept, {command})["results"];
  const std::size_t each = command == "compare" ? 2 : 1;
  REQUIRE(results.size() == 6 * each);
  CHECK(results[3 * each]["sweep"].dump() ==
        R"({"strategies.timid.keep_from[1]":5,"rules.rounds":2})");
  const Json alone = json_on(kSwept, {command, "--set=rules.rounds=2",
                                      "--set=strategies.timid.keep_from[1]=5"})["results"][0];
  CHECK(alone["sweep"].empty());
  for (const char* field : {"estimate", "exact"}) {
    CHECK(alone["metrics"]["win[1]"].value(field, 0.0) ==
          results[3 * each]["metrics"]["win[1]"].value(field, 0.0));
  }
  CHECK(split(run_on(kSwept, {command, "--format=csv"}).out, '\n')[0].starts_with(
      "players,strategies.timid.keep_from[1],rules.rounds,metric,"));
}

TEST_CASE("rules that follow from a swept one are left to follow it when the result is run again") {
  const std::string config = R"(game = "yahtzee"
    rules = { boxes = ["sixes"], upper_target = 18 }
    sweep."rules.variant" = ["yahtzee", "yatzy"])";
  const Json first = json_on(config, {"solve"});
  CHECK(first["config"]["rules"].dump() ==
        R"({"variant":"yahtzee","upper_target":18,"rolls":3,"boxes":["sixes"]})");
  const testing::Scratch folder;
  CHECK(testing::json_of({"solve", folder.write("r.json", first.dump())})["results"] ==
        first["results"]);
  CHECK(json_on(config, {"solve", "--set=rules.variant=yatzy"})["config"]["rules"]["upper_bonus"] ==
        50);
}

TEST_CASE("the best row is marked only where the metric has a direction") {
  const Json results = json_on(kSwept, {"solve", "--set=rules.rounds=1"})["results"];
  CHECK(!results[0].contains("best"));
  CHECK(results[1].contains("best"));
  CHECK_THAT(run_on(kSwept, {"run"}).out, Says("<- best"));
  CHECK_THAT(run_on(kSwept, {"run", "--metric=draw"}).out, !Says("<- best"));
}

TEST_CASE("points that tie at a target are all best") {
  // With one roll nobody chooses, so the duel is fair whatever the dice.
  const std::string fair =
      "game = 'duel'\ngames = 100\nbetter.near = 0.5\nrules.rolls = 1\nsweep.rules.dice = [1, 2, "
      "3]";
  const Json results = json_on(fair, {"run"})["results"];
  CHECK(std::ranges::count_if(results, [](auto& each) { return each.contains("best"); }) == 3);
}

TEST_CASE("a swept key that changes nothing is pointed out") {
  CHECK_THAT(run_on(kSwept, {"run"}).out, !Says("no difference"));
  CHECK_THAT(run_on(kSwept, {"run", "--set=players=solo"}).out,
             Says("keep_from[1] made no difference") && !Says("rounds made no difference"));
}

TEST_CASE("a swept comparison shows its differences, and a page names the best point") {
  CHECK_THAT(run_on(kSwept, {"compare"}).out, Says("rules.rounds=2  timid - solo"));
  CHECK_THAT(run_on(kSwept, {"solve", "--set=rules.rounds=1", "--format=html"}).out,
             Says("It is best at strategies.timid.keep_from[1]=5."));
}

TEST_CASE(
    "ranges land on the numbers that were typed, and an item of a default list can be swept") {
  const Json json = json_on(
      "game = 'bargaining'\n[sweep]\n'rules.discount[2]' = { from = 0.1, to = 0.4, step = 0.1 }",
      {"solve"});
  CHECK(json["config"]["sweep"].dump() == R"({"rules.discount[2]":[0.1,0.2,0.3,0.4]})");
  CHECK(json["results"][2]["metrics"]["payoff[1]"]["fraction"] == "70/73");
}

TEST_CASE("a result repeats its sweep, also over seats") {
  const testing::Scratch folder;
  const Json json = json_on("game = 'duel'\ngames = 999\n[sweep]\nseats = [2, 1]",
                            {"run", "--out", folder.path("r.json")});
  CHECK(json["results"][1]["headline"] == "sum");
  CHECK(testing::without_timing(testing::json_of({"run", folder.path("r.json")})) ==
        testing::without_timing(json));
}

TEST_CASE("a faulty sweep is refused at its place, with nothing printed") {
  const auto [sweep, says] = GENERATE(table<std::string, std::string>({
      {"rounds = [1]",
       "c.toml:3:1: error: 'rounds' cannot be swept; name a key like \"rules.rounds\""},
      {"'rules.ronds' = [1]", "c.toml:3:1: error: unknown rule 'ronds'; did you mean 'rounds'"},
      {"'rules.rounds' = [1, 0]", "c.toml:3:22: error: 'rounds' must be"},
      {"'rules.rounds' = []", "no values"},
      {"'rules.rounds' = { from = 1, to = 3, step = -1 }", "never gets from 1 to 3"},
      {"'rules.rounds' = { from = 1, to = 3, stpe = 1 }", "did you mean 'step'"},
      {"'rules.rounds' = { from = 1, to = 1e12 }", "the limit is 100,000"},
      {"'rules.dice' = [2, 90]", "This is in the sweep, at rules.dice=90"},
  }));
  const auto outcome = run_on("game = 'duel'\n[sweep]\n" + sweep, {"solve"});
  CHECK(outcome.status == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.errors, Says(says));
}

TEST_CASE("a command on one scenario says how to choose a point") {
  CHECK_THAT(run_on(kSwept, {"explain"}).errors, Says("--set 'rules.rounds=1'"));
}

}  // namespace
}  // namespace alea
