#include <nlohmann/json.hpp>

#include "cli/progress_bar.hpp"
#include "core/numbers.hpp"
#include "report/text.hpp"
#include "sim/kernel.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"
#include "testing/json.hpp"

namespace alea {
namespace {

using testing::Json;
using testing::json_of;
using testing::run_alea;
using testing::without_timing;

Names keys_of(const Json& object) {
  Names keys;
  for (const auto& entry : object.items()) keys.push_back(entry.key());
  return keys;
}

struct Configs : testing::Scratch {
  std::string duel = write("duel.toml", "game = 'duel'\ngames = 10000\nseed = 7");
  std::string board = write("board.toml", "game = 'monopoly-turns'\ngames = 1000\nseed = 7");
};

TEST_CASE_METHOD(Configs, "the JSON result has its promised fields") {
  const Json json = json_of({"validate", duel});
  CHECK(keys_of(json) == Names{"format", "version", "stream", "command", "config", "alpha",
                               "results", "verdict", "alpha_per_test", "timing"});
  const Json& result = json["results"][0];
  CHECK(keys_of(result) == Names{"players", "sweep", "headline", "games", "stopped", "job",
                                 "policy", "ranges", "tallies", "metrics", "tests"});
  CHECK(keys_of(result["metrics"]["win[1]"]) ==
        Names{"estimate", "stderr", "low", "high", "exact", "p_value", "detectable"});
  CHECK(result["ranges"].dump() == "[[0,10000]]");
  CHECK(result["tallies"]["variables"][0]["sum"].is_string());
  CHECK(json["config"]["rules"]["rounds"] == 2);
  CHECK(json["verdict"] == "agree");
}

TEST_CASE_METHOD(Configs, "solve says of every value what arithmetic gave it") {
  const Json rational =
      json_of({"solve", duel, "--set", "seats=1"})["results"][0]["metrics"]["sum"];
  CHECK(rational["arithmetic"] == "rational");
  CHECK(rational["fraction"] == "28/3");
  const Json iterated =
      json_of({"solve", board, "--set", "rules.turns=1e5"})["results"][0]["metrics"]["rolls"];
  CHECK(keys_of(iterated) == Names{"exact", "arithmetic", "tolerance"});
  CHECK(iterated["arithmetic"] == "floating");
}

TEST_CASE_METHOD(Configs, "only the timing differs between kernels and threads") {
  CHECK(without_timing(json_of({"validate", board, "--kernel", "direct", "--threads", "1"})) ==
        without_timing(json_of({"validate", board, "--threads", "5"})));
}

TEST_CASE_METHOD(Configs,
                 "a result repeats its run, with a drawn seed and a board file that is gone") {
  write("ring.toml", "squares = [{name='Cell', type='jail'}, {name='Yard'}, {name='Gate'}]");
  const std::string config =
      write("own.toml", "game = 'monopoly-turns'\ngames = 100\nrules.board = 'ring.toml'");
  REQUIRE(run_alea({"run", config, "--out", path("r.json")}).status == 0);
  std::filesystem::remove(path("ring.toml"));
  const Json first = Json::parse(read("r.json"));
  CHECK(first["config"]["seed"] < std::uint64_t{1} << 53U);
  CHECK(without_timing(json_of({"run", path("r.json")})) == without_timing(first));
  CHECK_THAT(run_alea({"trace", path("r.json"), "--index", "99"}).out,
             Says("Game 99 of seed " + first["config"]["seed"].dump()));
}

TEST_CASE_METHOD(Configs, "run shows exact values only where they are cheap") {
  const auto has_exact = [&](const std::string& dice) {
    const Json json =
        json_of({"run", duel, "--games", "10", "--set", "players=solo", "--set", dice});
    return json["results"][0]["metrics"]["draw"].contains("exact");
  };
  CHECK(has_exact("rules.dice=5"));
  CHECK_FALSE(has_exact("rules.dice=50"));
}

TEST_CASE_METHOD(Configs,
                 "validate exits 1 when the sides disagree, and shares alpha among configs") {
  const auto outcome =
      run_alea({"validate", duel, "--against", duel, "--set", "players=[random,optimal]"});
  CHECK(outcome.status == 1);
  CHECK(outcome.out.starts_with("Verdict: DISAGREE"));
  CHECK(run_alea({"validate", duel, "--against", board}).status == 2);
  CHECK(run_alea({"validate", duel, "--against", duel, "--set", "seats=1"}).status == 2);

  const double alone = json_of({"validate", duel, "--alpha", "0.01"})["alpha_per_test"];
  CHECK_THAT(alone, Near(0.01 / 7));
  CHECK_THAT(json_of({"validate", duel, duel, "--alpha", "0.01"})["alpha_per_test"],
             Near(alone / 2));
}

TEST_CASE_METHOD(Configs, "agreement on few games is called the little that it is") {
  CHECK_THAT(run_alea({"validate", duel, "--games", "10"}).out,
             Says("With 10 games, no error in score[1] could be relied on to show"));
  CHECK_THAT(run_alea({"validate", duel}).out,
             Says("With 10,000 games, an error of 0.02 in score[1] would be caught"));
  CHECK(run_alea({"validate", duel, board, "--games", "1"}).status == 0);
}

TEST_CASE_METHOD(Configs, "the table starts with the headline, names squares and condenses them") {
  const std::string table = run_alea({"run", board, "--metric", "share[24]"}).out;
  CHECK(table.starts_with("share[24] Illinois Avenue = 0.03"));
  CHECK_THAT(table, Says("... and 31 more") && !Says("Baltic"));
  CHECK_THAT(run_alea({"run", board, "--all"}).out, Says("position[3] Baltic Avenue"));
}

TEST_CASE("numbers show no digit that their interval does not support") {
  CHECK(with_decimals(0.508221, supported_decimals(0.0008)) == "0.5082");
  CHECK(with_decimals(0.508221, supported_decimals(0.00012)) == "0.50822");
  CHECK(with_decimals(85263.16, supported_decimals(40)) == "85260");
  CHECK(progress_line({0.25, 0, 250'000'000}, 2) ==
        "[######..................] 25%  125 M games/s  6 s left");
  CHECK(progress_line({.share = 0.5, .task = "solving"}, 2) ==
        "[############............] 50%  solving  2 s left");
}

TEST_CASE_METHOD(Configs, "CSV has a row for each metric, and users' words stay text") {
  const Names lines = split(run_alea({"solve", board, "--format", "csv"}).out, '\n');
  CHECK(lines[0] == "players,metric,index,label,games,estimate,stderr,low,high,exact,p_value");
  CHECK(lines[26].starts_with("leave,position,24,Illinois Avenue,,,,,,0.032"));
  CHECK(lines.size() == 1 + 1 + (4 * 41) + 1);

  const std::string odd = write("odd.toml", R"(game = 'duel'
    seats = 1
    players = "=1+\"2\",\u001b[2J"
    strategies."=1+\"2\",\u001b[2J".kind = 'solo')");
  CHECK_THAT(run_alea({"solve", odd, "--format", "csv"}).out,
             Says(R"("'=1+""2"",\x1b[2J",sum,7,)"));
  CHECK_THAT(run_alea({"solve", odd}).out, Says("\\x1b[2J") && !Says("\x1b"));
  CHECK_THAT(run_alea({"solve", odd, "--metric", "\x1b[2J"}).errors, !Says("\x1b"));
}

TEST_CASE_METHOD(Configs, "--each writes the games that the result is made of") {
  const Json json = json_of({"run", duel, "--each", path("games.csv")});
  const Names lines = split(read("games.csv"), '\n');
  REQUIRE(lines.size() == 10'002);
  CHECK(lines[0] == "game,score[1],score[2],win[1],win[2],draw");
  double score = 0;
  for (std::size_t game = 0; game < 10'000; ++game) {
    const Names cells = split(lines[game + 1], ',');
    REQUIRE(cells[0] == std::to_string(game));
    score += parse_real(cells[1]).value_or(-1) / 10'000;
  }
  CHECK_THAT(score, Near(json["results"][0]["metrics"]["score[1]"]["estimate"]));

  run_alea({"run", board, "--each", path("tokens.csv")});
  CHECK(read("tokens.csv").starts_with("game,rolls,position,landings[0],landings[1],"));
}

TEST_CASE_METHOD(Configs, "every --out is written in its own format, though another fails") {
  const auto outcome =
      run_alea({"run", duel, "--out", path("r.json"), "--out", "/dev/full", "--out", path("r.csv"),
                "--out", path("r.html"), "--out", path("r.csv"), "--format", "csv"});
  CHECK(outcome.status == 3);
  CHECK(Json::parse(read("r.json"))["results"][0]["games"] == 10'000);
  CHECK(read("r.csv") == outcome.out);
  CHECK_THAT(read("r.html"), Says("<!DOCTYPE html>") && Says("data-chart"));
}

TEST_CASE_METHOD(Configs, "a switch may be turned off, and of two values the last wins") {
  CHECK(run_alea({"solve", board, "--all", "--all=false"}).out == run_alea({"solve", board}).out);
  CHECK_THAT(run_alea({"solve", board, "--all=1"}).out, Says("Baltic"));
  CHECK(json_of({"run", duel, "--seed", "1", "--seed", "2"})["config"]["seed"] == 2);
  const Json config =
      json_of({"compare", duel, "--set", "compare=[solo,bold]", "--set", "round_robin=true",
               "--round-robin=no", "--until-decided=0"})["config"];
  CHECK(config["round_robin"] == false);
  CHECK(config["until_decided"] == false);

  const std::string half = path("half.json");
  REQUIRE(
      run_alea({"run", duel, "--shard", "1/2", "--out", path("half.csv"), "--out", half}).status ==
      0);
  for (const char* command : {"merge", "report"}) {
    CHECK(run_alea({command, half, "--partial=false"}).status == 2);
    CHECK(run_alea({command, half, "--partial=true"}).status == 0);
  }
  CHECK_THAT(run_alea({"merge", half, "--partial", "--alpha", "0.1"}).errors,
             Says("--alpha has no effect"));
}

TEST_CASE_METHOD(Configs, "a flag that does nothing gets a note, and the command goes on") {
  const auto outcome = run_alea({"solve", duel, "--games", "5", "--seed", "1"});
  CHECK(outcome.status == 0);
  CHECK(outcome.errors == "--games and --seed have no effect here: `solve` plays no games.\n");
  CHECK(run_alea({"solve", duel}).errors.empty());
}

TEST_CASE_METHOD(Configs, "a failed command leaves an earlier file as it was") {
  write("r.json", "earlier");
  CHECK(run_alea({"run", duel, "--set", "players=best_response", "--out", path("r.json"), "--each",
                  path("e.csv")})
            .status == 2);
  CHECK(read("r.json") == "earlier");
  CHECK(files() == Names{"board.toml", "duel.toml", "r.json"});

  const auto full_disk = run_alea({"run", duel, "--out", "/dev/full", "--format", "csv"});
  CHECK(full_disk.status == 3);
  CHECK_THAT(full_disk.out, Says("optimal vs optimal,draw"));
}

TEST_CASE_METHOD(Configs, "explain merges keeps into few rules, and --at ranks every choice") {
  const std::string rules = run_alea({"explain", duel}).out;
  CHECK_THAT(rules, Says("keep 4 or higher; with 4-4, keep 4"));
  CHECK_THAT(rules, Says("5 to 7   stand when ahead; otherwise keep 4 or higher"));

  const Json rows = json_of(
      {"explain", duel, "--at", "dice=[4,4] rolls_left=1 target=9 round=2"})["sections"][0]["rows"];
  REQUIRE(rows.size() == 3);
  CHECK(Names{rows[0][0], rows[1][0], rows[2][0]} == Names{"4", "nothing", "4-4"});
  CHECK_THAT(rows[0][1], Near(1.5 / 6));
  CHECK_THAT(rows[1][1], Near(8.0 / 36));
  CHECK(rows[0][5] == "yes");
}

TEST_CASE("bench times each kernel that plays the study, and sizes a run by its variance") {
  const auto timed = [](const std::string& config) {
    return testing::json_on(config,
                            {"bench", "--threads", "1", "--precision", "0.001"})["sections"];
  };
  const auto one_die = timed("game = 'duel'\nseats = 1\nrules = { dice = 1, rolls = 1 }");
  CHECK(one_die[0]["rows"].size() == sim::available_kernels().size());
  CHECK_THAT(one_die[1]["rows"][0][1].get<double>(), Near(1.96 * 1.96 * 35 / 12 * 1e6, 0.6e6));
  CHECK(timed("game = 'duel'\nplayers = 'random'\nrules.dice = 13")[0]["rows"].size() == 1);
}

TEST_CASE("a long distribution is shown by its percentiles, as far as the games support them") {
  const std::string config =
      "game = 'duel'\nseats = 1\nrules = { dice = 1, sides = 1000, rolls = 1 }";
  const Names lines = split(testing::run_on(config, {"run", "--games=500"}).out, '\n');
  const auto cells = [&](const std::string& first) {
    const auto line =
        std::ranges::find_if(lines, [&](auto& each) { return each.starts_with(first); });
    Names words = line != lines.end() ? split(*line, ' ') : Names();
    std::erase(words, "");
    return words;
  };
  CHECK(join(cells("  percentile"), " ") == "percentile 0.1% 1% 5% 25% median 75% 95% 99% 99.9%");
  CHECK(join(cells("  exact"), " ") == "exact 1 10 50 250 500 750 950 990 999");
  CHECK(cells("  simulated").size() == 6);
  CHECK(cells("sum[=500]").empty());
  CHECK_THAT(testing::run_on(config, {"solve", "--all"}).out, Says("sum[=500]"));
}

}  // namespace
}  // namespace alea
