// Questions, as each command takes them.
#include <fmt/format.h>

#include <fstream>

#include "testing/catch.hpp"
#include "testing/json.hpp"

namespace alea::question_commands {
namespace {

using testing::Json;
using testing::json_of;
using testing::run_alea;
using testing::with;
using testing::without_timing;

struct Asked {
  Names command(const std::string& name, const Names& more = {}) const {
    return with({name, config}, more);
  }
  std::string refused(const Names& more) const {
    const testing::Outcome outcome = run_alea(command("run", more));
    CHECK(outcome.status == 2);
    return outcome.errors;
  }

  testing::Scratch folder;
  std::string game = folder.write("walk.lua", R"(
    seats = { "Knight", "Dark Mage" }
    max_steps = 8
    rules = { goal = 4, show = 1 }
    metrics = { "win", { name = "gold", by_seat = true, negative = true, decimals = 1, better = "higher" },
                { name = "lead", series = 6, negative = true } }
    function start() return { lead = 0, seat = 1 } end
    function step(s)
      local stride = choose(s.seat, { 1, 2 })
      s.lead = s.lead + stride * roll({ -1, 1 })
      record("gold", stride * (roll(3) - 2) / 10, s.seat)
      track("lead", s.lead)
      s.seat = 3 - s.seat
      if math.abs(s.lead) >= rules.goal then win(s.lead > 0 and 1 or 2) end
    end)");
  std::string config = folder.write("c.toml", R"toml(
    game = "walk.lua"
    games = 5000
    seed = 3
    players = "random"
    compare = ["random", "bold"]
    given = "lead[2] ~= 0"
    show = ["gold[1]", "lead[3][p90]", "fine[median]"]
    strategies.bold = { kind = "script", source = "function choose() return 2 end" }
    metrics.fine = { of = "math.sin(gold[1] + 3 * gold[2])", given = "win[Knight]" }
    metrics.link = { of = "gold[candidate]", correlated_with = "win[1]" })toml");
};

TEST_CASE_METHOD(Asked, "questions have the same digits however the games are played", "[digits]") {
  const Names words = GENERATE(Names{"run"}, Names{"compare", "--metric", "gold[candidate][sd]"},
                               Names{"compare", "--metric", "fine[p10]"});
  const Names whole = command(words[0], {words.begin() + 1, words.end()});
  const Json expected = without_timing(json_of(whole));
  for (const Names& way :
       {Names{"--threads", "1"}, Names{"--kernel", "scalar"}, Names{"--kernel", "direct"},
        Names{"--kernel", "direct", "--scripts", "reference"}})
    CHECK(without_timing(json_of(with(whole, way))) == expected);

  Names merge = {"merge"};
  for (const std::string part : {"3/3", "1/3", "2/3"}) {
    merge.push_back(folder.path(part.substr(0, 1) + ".json"));
    REQUIRE(run_alea(with(whole, {"--shard", part, "--out", merge.back()})).status == 0);
  }
  CHECK(without_timing(json_of(merge)) == expected);

  const Names saved = with(whole, {"--checkpoint", folder.path("saved")});
  REQUIRE(run_alea(with(saved, {"--games", "777"})).status == 0);
  CHECK(without_timing(json_of(with(saved, {"--out", folder.path("all.json")}))) == expected);
  CHECK(without_timing(json_of({"report", folder.path("all.json")})) == expected);
  CHECK(without_timing(json_of({"run", folder.path("all.json")})) == expected);
}

TEST_CASE("questions that a game's ending settles are tallied by ending, to the same digits",
          "[digits]") {
  const Names run = {
      "run",    "duel",     "--games", "300001",
      "--seed", "2",        "--given", "not draw",
      "--show", "score[2]", "--set",   "metrics.x={of='score[1] / 3', correlated_with='win[2]'}"};
  CHECK(without_timing(json_of(run)) == without_timing(json_of(with(run, {"--kernel", "direct"}))));
}

TEST_CASE_METHOD(Asked, "a question leaves a game on its table, and says how many games count") {
  const Json result = json_of(command("validate", {"--games", "1e5"}));
  CHECK(result["verdict"] == "agree");
  CHECK(result["timing"]["kernel"] != "direct");
  const Json& own = result["results"][0];
  CHECK(own["games"] == 100'000);
  CHECK_THAT(own["metrics"]["met[given]"]["exact"].get<double>(), Near(0.75));
  CHECK(own["metrics"]["win[2]"]["games"] ==
        std::lround(own["metrics"]["met[given]"]["estimate"].get<double>() * 1e5));
  CHECK(own["metrics"]["win[2]"]["label"] == "Dark Mage");
  CHECK(own["metrics"].contains("gold[1][=-0.2]"));
  CHECK(own["series"][0]["exact"][0] == Json{-2, -2, -1, 1, 2});
}

TEST_CASE_METHOD(Asked, "when no game meets a condition there is a message and no number") {
  const Names never = {"--given", "lead[1] > 2"};
  const Json metrics = json_of(command("run", never))["results"][0]["metrics"];
  CHECK(metrics.size() == 1);
  CHECK(metrics["met[given]"]["estimate"] == 0);
  CHECK_THAT(run_alea(command("run", never)).out,
             Says("None of the 5,000 games met the condition"));
  CHECK_THAT(run_alea(command("solve", never)).out, Says("No game can meet the condition"));
  CHECK_THAT(run_alea(command("compare", never)).out, Says("For bold, 0 of 10,000 games met"));
  CHECK_THAT(run_alea(command("trace", never)).errors, Says("none of the 5,000 games meets"));
}

TEST_CASE_METHOD(Asked,
                 "--each writes the games that meet the condition, and trace finds the first") {
  const Names rare = {"--given", "lead[3] == 4 and win[1]"};
  const Json result = json_of(command("run", with(rare, {"--each", folder.path("each.csv")})));
  std::ifstream file(folder.path("each.csv"));
  std::vector<Names> rows;
  for (std::string line; std::getline(file, line);) rows.push_back(split(line, ','));
  REQUIRE(rows.size() == 1 + result["results"][0]["metrics"]["fine"]["games"].get<std::size_t>());
  const auto cell = [&](const char* name) {
    return std::stod(rows[1].at(find_name(name, rows[0]).value_or(999)));
  };
  CHECK(cell("lead[6]") == 4);
  CHECK_THAT(cell("fine"), Near(std::sin(cell("gold[1]") + (3 * cell("gold[2]"))), 5e-7));
  const std::string trace = run_alea(command("trace", rare)).out;
  CHECK_THAT(trace, Says(fmt::format("Game {} of seed 3, the first that meets", rows[1][0])));
  CHECK_THAT(trace, Says("Knight wins"));
}

TEST_CASE_METHOD(Asked, "a question can set the precision") {
  const std::string metric = GENERATE("gold[1][sd]", "link[2]", "fine", "fine[p30]");
  const Json own = json_of(
      command("run", {"--metric", metric, "--precision", "0.005", "--games", "1e8"}))["results"][0];
  CHECK(own["stopped"] == "precision");
  CHECK(own["metrics"][metric]["high"].get<double>() -
            own["metrics"][metric]["low"].get<double>() <=
        0.01);
}

TEST_CASE_METHOD(Asked, "a faulty question is refused with its cure") {
  const auto of = [&](const std::string& expression) {
    return refused({"--set", "metrics.x.of=" + expression});
  };
  CHECK_THAT(of("glod[1]"), Says("did you mean 'gold'"));
  CHECK_THAT(of("gold[Knigt]"), Says("did you mean 'gold[Knight]'"));
  CHECK_THAT(of("gold + 1"), Says("needs an index, as in gold[1]"));
  CHECK_THAT(of("lead[1] + rules.gaol"), Says("did you mean 'goal'"));
  CHECK_THAT(of("abs(lead[1])"), Says("math.abs"));
  CHECK_THAT(of("win[1] && draw"), Says("not a Lua expression"));
  CHECK_THAT(of("win[1] + 1"), Says("(win[1]); a chance is true or false"));
  CHECK_THAT(of("win[1] and lead[1]"), Says("A and B or 0"));
  CHECK_THAT(of("1 / gold[1]"), Says("gold[1] = 0: it is infinite"));
  CHECK_THAT(of("fine + 1"), Says("fine = nil"));
  CHECK_THAT(of("win[1] == 1"), Says("write a chance by itself"));
  CHECK_THAT(of("not lead[1] == 1"), Says("every number as true"));
  CHECK_THAT(of("0 < lead[1] < 2"), Says("1 < x and x < 5"));
  CHECK_THAT(of("lead[1][>=2]"), Says("as lead[1] >=2"));
  CHECK_THAT(of("x + 1"), Says("by way of itself"));
  CHECK_THAT(of("link[1]"), Says("no value in a single game"));
  CHECK_THAT(refused({"--given", "lead[1]"}), Says("must give true or false"));
  CHECK_THAT(refused({"--set", "metrics.gold=1 + 1"}), Says("taken"));
  CHECK_THAT(refused({"--metric", "win[1][sd]"}), Says("a chance and not a number"));
  CHECK_THAT(refused({"--metric", "gold[1][p101]"}), Says("NAME[p100]"));
}

TEST_CASE_METHOD(Asked, "an index may be worked out") {
  const Json metrics = json_of(command(
      "solve", {"--set", "metrics.a=gold[win[1] and 1 or 2]", "--set",
                "metrics.b=win[1] and gold[1] or gold[\"Dark Mage\"]", "--set", "rules.goal=1",
                "--given", "true", "--show", "a[sd]", "--show", "b[sd]"}))["results"][0]["metrics"];
  CHECK(metrics["a[sd]"]["exact"] > 0);
  CHECK(metrics["a[sd]"] == metrics["b[sd]"]);
}

TEST_CASE(
    "a percentile of very many values says how coarse it is, and one of few games that it is "
    "open") {
  const testing::LuaGame game(R"(
    metrics = { "n" }
    function start() record("n", roll(1000) * 1000 + roll(1000)) finish() end
    function step() end)");
  const Names run = {"run", game, "--seed", "1", "--metric", "n[p99]", "--games"};
  const Json many = json_of(with(run, {"2e5"}))["results"][0]["metrics"]["n[p99]"];
  CHECK(many["caution"] == "grouped values");
  CHECK(many["resolution"] <= 128);
  CHECK_THAT(many["estimate"].get<double>(), Near(991'000, 1000));
  CHECK(json_of(with(run, {"50"}))["results"][0]["metrics"]["n[p99]"]["caution"] ==
        "beyond the sample");
}

TEST_CASE_METHOD(Asked, "rounding is allowed for where it matters, and nowhere else") {
  const Json metrics = json_of(command(
      "run", {"--set", "metrics.tiny=lead[1] * 1e-7 + 3e-7", "--set",
              "metrics.sum=gold[1] + gold[2]", "--show", "tiny[sd]"}))["results"][0]["metrics"];
  for (const char* id : {"tiny", "tiny[sd]"}) {
    CHECK(metrics[id]["caution"] == "rounded");
    CHECK(metrics[id]["low"] <= metrics[id]["exact"]);
    CHECK(metrics[id]["exact"] <= metrics[id]["high"]);
  }
  CHECK_FALSE(metrics["sum"].contains("caution"));
}

TEST_CASE("an expression can read a metric whose name is not plain ASCII") {
  const testing::LuaGame game(
      "metrics = { 'größe', 'left-over' } function step() end "
      "function start() record('größe', 2) record('left-over', 3) finish() end");
  CHECK(testing::exact_value(game, {"metrics.x=größe * left_over"}, "x") == 6);
}

TEST_CASE("no strategy is said to be optimised for a question") {
  CHECK_THAT(run_alea({"solve", "duel", "--metric", "score[1][sd]"}).out,
             Says("optimal is not optimised for score[1][sd]"));
  CHECK_THAT(run_alea({"explain", "duel", "--metric", "score[1][sd]"}).errors,
             Says("cannot be optimised"));
  CHECK_THAT(run_alea({"explain", "duel", "--given", "draw"}).out,
             Says("A strategy cannot be optimised for"));
}

}  // namespace
}  // namespace alea::question_commands
