#include <fmt/format.h>

#include <cmath>
#include <set>

#include "testing/catch.hpp"
#include "testing/json.hpp"

namespace alea {
namespace {

using testing::Json;
using testing::json_on;
using testing::run_on;

constexpr const char* kThresholds = R"(
game = "duel"
seats = 1
seed = 5
compare = ["a", "b"]
strategies.a = { kind = "threshold", keep_from = [5, 4] }
strategies.b = { kind = "threshold", keep_from = [5, 5] }
)";

constexpr const char* kDuelists =
    "game = 'duel'\nseed = 5\ngames = 50000\nplayers = 'solo'\ncompare = ['optimal', 'solo', "
    "'bold']\n";

bool covers(const Json& interval) {
  return interval["low"].get<double>() - 1e-9 <= interval["exact"] &&
         interval["exact"] <= interval["high"].get<double>() + 1e-9;
}

TEST_CASE("the same dice save at least ten times the games, and the saving is reported truly") {
  const Json json = json_on(kThresholds, {"compare", "--games=200000"});
  const Json& pair = json["comparisons"][0];
  CHECK(pair["better"] == "a");
  const double a = json["results"][0]["metrics"]["sum"]["stderr"];
  const double b = json["results"][1]["metrics"]["sum"]["stderr"];
  const double paired = pair["stderr"];
  CHECK(pair["unpaired_factor"] >= 10);
  CHECK_THAT(pair["unpaired_factor"].get<double>(),
             Near(((a * a) + (b * b)) / (paired * paired), 1e-6));

  // In a fixed seat, a candidate plays the very games of a plain run.
  const Json alone = json_on(kThresholds, {"run", "--games=200000", "--set=players=b"});
  CHECK(alone["results"][0]["metrics"]["sum"]["estimate"] ==
        json["results"][1]["metrics"]["sum"]["estimate"]);
}

TEST_CASE("identical strategies differ by exactly zero, and are never decided") {
  const Json json =
      json_on(kThresholds, {"compare", "--until-decided", "--set=strategies.b.keep_from[2]=4"});
  for (const char* field : {"difference", "stderr", "low", "high", "exact"})
    CHECK(json["comparisons"][0][field] == 0);
  CHECK(json["results"][0]["stopped"] == "games");
}

TEST_CASE("a rotation averages the candidate's seats, and a fixed seat replaces that player") {
  const auto exact = [](const std::string& players, const std::string& metric) {
    return testing::exact_value("duel", {"players=" + players}, metric);
  };
  const Json rotated = json_on(kDuelists, {"compare"});
  CHECK(rotated["comparisons"].size() == 3);
  CHECK(rotated["comparisons"][2]["a"] == "solo");
  CHECK(rotated["comparisons"][2]["metric"] == "score[candidate]");
  const Json& bold = rotated["results"][2]["metrics"];
  CHECK_THAT(bold["win[candidate]"]["exact"].get<double>(),
             Near((exact("[bold,solo]", "win[1]") + exact("[solo,bold]", "win[2]")) / 2));
  for (const Json& metric : bold) {
    CHECK_THAT(metric["estimate"].get<double>(),
               Near(metric["exact"], 5 * metric["stderr"].get<double>()));
  }

  const Json second = json_on(kDuelists, {"compare", "--set=seat=2", "--metric=win[candidate]"});
  CHECK(second["results"][0]["players"].dump() == R"(["solo","optimal"])");
  CHECK_THAT(second["comparisons"][0]["exact"].get<double>(),
             Near(exact("[solo,optimal]", "win[2]") - exact("solo", "win[2]")));
  const Json bargain =
      json_on("game = 'bargaining'\ncompare = ['fixed', 'conceder']\ngames = 9", {"compare"});
  CHECK(bargain["results"][0]["metrics"]["payoff[candidate]"] ==
        bargain["results"][0]["metrics"]["payoff[1]"]);
}

TEST_CASE("a round robin plays every pair") {
  const Json json = json_on(kDuelists, {"compare", "--round-robin"});
  REQUIRE(json["results"].size() == 6);
  CHECK(json["results"][1]["players"].dump() == R"(["optimal","bold"])");
  CHECK(json["results"][1]["rank"] == 1);
  CHECK(!json["comparisons"][1].contains("unpaired_factor"));
  CHECK_THAT(
      json["comparisons"][1]["exact"].get<double>(),
      Near((2 * json["results"][1]["metrics"]["score[candidate]"]["exact"].get<double>()) - 1));
  CHECK_THAT(run_on(kDuelists, {"compare", "--round-robin"}).out, Says("vs optimal"));
  CHECK_THAT(run_on(kThresholds, {"compare", "--round-robin"}).errors, Says("needs two seats"));
}

TEST_CASE("the direction ranks, and a metric with none ranks nothing") {
  const auto better = [](const Names& flags) {
    Names arguments = {"compare", "--games=50000"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return json_on(kThresholds, arguments)["comparisons"][0].value("better", "none");
  };
  CHECK(better({"--set=better=lower"}) == "b");
  CHECK(better({"--set=better.near=9"}) == "b");
  CHECK(better({"--set=better.near=11"}) == "a");
  CHECK(better({"--metric=sum[<=6]"}) == "a");
  CHECK(better({"--metric=sum[=12]"}) == "none");
  CHECK_THAT(run_on(kDuelists, {"compare", "--metric=draw"}).out, Says("Nothing is ranked"));
  CHECK_THAT(run_on(kDuelists, {"compare", "--metric=draw", "--until-decided"}).errors,
             Says("no ranking to settle"));
  CHECK_THAT(run_on(kThresholds, {"compare", "--games=20"}).out, Says("too close to call; about"));
}

TEST_CASE("a stopping rule stops at the same game on any threads, and its result repeats") {
  const Names command =
      GENERATE(Names{"compare", "--until-decided"}, Names{"compare", "--precision=0.02"},
               Names{"run", "--precision=0.02"});
  const testing::Scratch folder;
  Names first = command;
  first.insert(first.end(), {"--threads=1", "--out", folder.path("r.json")});
  const Json json = testing::without_timing(json_on(kThresholds, first));
  CHECK(json["results"][0]["stopped"] ==
        (command[1] == "--until-decided" ? "decided" : "precision"));
  CHECK(testing::without_timing(
            testing::json_of({command[0], folder.path("r.json"), "--threads=3"})) == json);
}

TEST_CASE("zero hits are never taken for precision") {
  const Json json = json_on(
      "game = 'yahtzee-attempt'\nrules = { dice = 14, rolls = 1 }\nplayers = 'reroll'\nseed = 1",
      {"run", "--precision=0.01", "--games=20000"});
  CHECK(json["results"][0]["stopped"] == "games");
  CHECK(json["results"][0]["games"] == 20000);
}

// The bounds are 4.5 standard errors wide.
constexpr int kSeedsSwept = 1000;
const double kMostMissed = 0.05 + (4.5 * std::sqrt(0.05 * 0.95 / kSeedsSwept));
std::string over_seeds() { return fmt::format("--set=sweep.seed={{from=1,to={}}}", kSeedsSwept); }

TEST_CASE("stopping on precision keeps the 95%", "[heavy]") {
  const auto [config, precision] = GENERATE(table<std::string, std::string>({
      {"game = 'duel'\nseats = 1\nmetric = 'sum[=2]'", "0.01"},  // rare
      {"game = 'duel'\nseats = 1\nmetric = 'sum[>=10]'", "0.01"},
      {"game = 'yahtzee-attempt'\nrules = { rolls = 'unlimited', dice = 2 }", "0.2"},  // skewed
  }));
  const Json json = json_on(config, {"run", over_seeds(), "--precision", precision});
  double missed = 0;
  for (const Json& result : json["results"]) {
    const Json& headline = result["metrics"][result["headline"].get<std::string>()];
    REQUIRE(headline["high"].get<double>() - headline["low"].get<double>() <=
            2 * std::stod(precision));
    missed += covers(headline) ? 0 : 1;
  }
  CAPTURE(config);
  CHECK(missed / kSeedsSwept < kMostMissed);
}

TEST_CASE("the intervals of the pairs hold all at once, also wherever the run stops", "[heavy]") {
  const auto [config, flag] = GENERATE(table<std::string, std::string>({
      {"game = 'duel'\nrules.rounds = 1\ncompare = ['solo', 'bold', 'cautious', 'threshold']\nseat "
       "= 1",
       "--games=2000"},
      {"game = 'monopoly-turns'\nrules = { turns = 9, cards = false, start = 40 }\ncompare = "
       "['leave', 'stay']\n"
       "metric = 'share[16]'",
       "--games=1000"},
      // Dice so nearly fair that the two faces cannot be told apart, however often one looks.
      {"game = 'yahtzee-attempt'\nrules = { dice = 2, sides = 2, weights = [100, 101], rolls = 2 "
       "}\ngames = 30000\n"
       "compare = ['one', 'face']\nstrategies.one = { kind = 'face', face = 1 }",
       "--until-decided"},
  }));
  const Json json = json_on(config, {"compare", over_seeds(), flag});
  std::set<int> missed;
  for (const Json& pair : json["comparisons"]) {
    if (!covers(pair)) missed.insert(pair["sweep"]["seed"].get<int>());
  }
  CAPTURE(config);
  CHECK(static_cast<double>(missed.size()) / kSeedsSwept < kMostMissed);
  if (flag != "--until-decided") CHECK(missed.size() > 10);  // nor are they needlessly wide
}

}  // namespace
}  // namespace alea
