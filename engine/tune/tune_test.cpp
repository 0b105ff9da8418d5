// `alea tune`.
#include <fmt/format.h>

#include "core/toml.hpp"
#include "engine/tune/surrogate.hpp"
#include "io/config_file.hpp"
#include "io/search_checkpoint.hpp"
#include "report/format.hpp"
#include "testing/catch.hpp"
#include "testing/json.hpp"

namespace alea::tune_test {
namespace {

using testing::Json;
using testing::run_alea;
using testing::with;

// Its mean is 100 - (x - 3.2)^2 - |n - 17|, and 2 more for "b". With `wide`, it is too large to
// solve.
constexpr const char* kHill = R"(
rules = { x = 0.5, n = 5, way = "a", wide = false }
metrics = { { name = "height", better = "higher", decimals = 4, negative = true } }
function start() return { seen = {} } end
function step(s)
  if rules.wide and #s.seen < 6 then s.seen[#s.seen + 1] = roll(100) return end
  local noise = (roll(21) - 11) * (rules.n % 2 == 0 and 1 or -1)
  record("height", 100 - (rules.x - 3.2) ^ 2 - math.abs(rules.n - 17) + (rules.way == "b" and 2 or 0) + noise)
  finish()
end)";

constexpr const char* kRanges = R"([tune]
"rules.x" = { from = 0.0, to = 10.0 }
rules.n = { from = 1, to = 40 }
"rules.way" = ["a", "b", "c"]
)";

struct Hill {
  Names words(const Names& more = {}) const { return with({"tune", config}, more); }
  std::string refusal(const std::string& tail, const Names& more = {}) const {
    const testing::Outcome outcome =
        run_alea(with({"tune", folder.write("bad.toml", "game = 'hill.lua'\n" + tail)}, more));
    CHECK(outcome.status == 2);
    return outcome.errors;
  }

  testing::Scratch folder;
  std::string game = folder.write("hill.lua", kHill);
  std::string config =
      folder.write("c.toml", std::string("game = 'hill.lua'\nseed = 1\ngames = 2000\n") + kRanges);
  Names wide = {"--set", "rules.wide=true", "--budget", "200k"};
};

TEST_CASE_METHOD(Hill, "a search of a small game uses exact values", "[heavy]") {
  const Json result = testing::json_of(words());
  CHECK_THAT(result["tuned"]["rules.x"].get<double>(), Near(3.2, 0.021));
  CHECK(result["tuned"]["rules.n"] == 17);
  CHECK(result["tuned"]["rules.way"] == "b");
  const Json& best = result["results"][0];
  CHECK(best["games"] == 2000);
  CHECK_THAT(best["notes"][0].get<std::string>(), Says("exactly"));
  CHECK(best["sections"][0]["rows"][2][2] == "13");
  CHECK_THAT(best["sections"][0]["rows"][2][3].get<double>(), Near(-4, 1e-9));
}

TEST_CASE_METHOD(Hill, "a search by games keeps to its budget, and reports other games",
                 "[heavy]") {
  const Json result = testing::json_of(words(with(wide, {"--out", folder.path("r.json")})));
  CHECK_THAT(result["tuned"]["rules.x"].get<double>(), Near(3.2, 0.5));
  CHECK(result["tuned"]["rules.n"] == 17);
  CHECK(result["tuned"]["rules.way"] == "b");
  const Json& best = result["results"][0];
  std::string note = best["notes"][0];
  std::erase(note, ',');
  CHECK(std::stoi(note.substr(note.find(" in ") + 4)) <= 200'000);

  // The stored config plays the best point, and repeats the search.
  CHECK(testing::json_of({"run", folder.path("r.json")})["results"][0]["metrics"] ==
        best["metrics"]);
  CHECK(testing::without_timing(testing::json_of(
            {"tune", folder.path("r.json"), "--threads", "3"})) == testing::without_timing(result));
  CHECK(testing::without_timing(testing::json_of({"report", folder.path("r.json")})) ==
        testing::without_timing(result));

  std::string pasted;
  for (const Json& row : best["sections"][1]["rows"]) pasted += row[0].get<std::string>() + "\n";
  CHECK(to_string(*parse_toml(pasted, "").find("rules")->find("n")) == "17");
}

TEST_CASE_METHOD(Hill, "a search says when the best is at an end of its range") {
  const std::string text = run_alea(words({"--set", "rules.x=3", "--set", "rules.way=a", "--set",
                                           "tune.rules.n={ from = 2, to = 9 }"}))
                               .out;
  CHECK_THAT(text, Says("The best found: rules.n=9\n") && Says("at an end of its range, 2 to 9"));
}

TEST_CASE_METHOD(Hill, "a search that is stopped resumes to the same result", "[heavy]") {
  const Names& flags = wide;
  const Names saved = words(with(flags, {"--checkpoint", folder.path("c.checkpoint")}));
  const std::stop_source stop;
  Context context;
  context.stop = stop.get_token();
  context.on_progress = [&](const Progress& progress) {
    if (progress.task != nullptr && progress.share > 0.3) stop.request_stop();
  };
  Engine engine(context, {});
  const Study study =
      study_for("tune", {read_study(config)}, {.settings = {"rules.wide=true", "budget=200k"}});
  const Result stopped = tune_with(folder.path("c.checkpoint"), engine, study);
  CHECK_THAT(render(stopped, Format::table, false), Says("PARTIAL") && Says("The best so far"));
  CHECK(!Json::parse(folder.read("c.checkpoint"))["readings"].empty());
  CHECK(testing::without_timing(testing::json_of(saved)) ==
        testing::without_timing(testing::json_of(words(flags))));
  CHECK_THAT(run_alea(with(saved, {"--set", "tune.rules.n=[1, 2]"})).errors, Says("another study"));
}

TEST_CASE_METHOD(Hill, "a faulty search is refused with its cause") {
  CHECK_THAT(refusal(""), Says("nothing to tune"));
  CHECK_THAT(refusal("[tune]\n'rules.m' = [1, 2]"), Says("bad.toml:3") && Says("unknown rule 'm'"));
  CHECK_THAT(refusal("[tune]\nseed = [1, 2]"), Says("cannot be tuned"));
  CHECK_THAT(refusal("[tune]\n'rules.n' = []"), Says("no values to try"));
  CHECK_THAT(refusal("[tune]\n'rules.n' = { from = 1 }"), Says("'to'"));
  CHECK_THAT(refusal("[tune]\n'rules.n' = { from = 1, to = 4, start = 9 }"),
             Says("'start' must be"));
  CHECK_THAT(refusal(std::string("better = 'even'\n") + kRanges), Says("two seats or more"));
  CHECK_THAT(refusal(std::string("[sweep]\n'rules.wide' = [true]\n") + kRanges),
             Says("takes no sweep"));
  CHECK_THAT(refusal(kRanges, {"--set", "rules.wide=true", "--budget", "10"}),
             Says("6,000 games or more"));
}

TEST_CASE("a search leaves out points at which the game never ends") {
  const testing::LuaGame game(R"(rules = { armour = 1 }
metrics = { { name = "blows", better = "higher" } }
function start() return {} end
function step(s) record("blows") if roll(4) > rules.armour then finish() end end)");
  const Json result = testing::json_of(
      {"tune", game, "--games", "100", "--set", "tune.rules.armour={ from = 1, to = 5 }"});
  CHECK(result["tuned"]["rules.armour"] == 3);
  CHECK_THAT(result["results"][0]["notes"].dump(), Says("left out 2 points"));
}

TEST_CASE("the first player takes each seat in turn, as in a comparison") {
  const std::string config = R"(game = "duel"
seed = 3
games = 5000
players = ["mine", "optimal"]
seat = "all"
metric = "win[candidate]"
compare = ["mine", "optimal"]
[strategies.mine]
kind = "threshold"
keep_from = [4, 4]
[tune]
"strategies.mine.keep_from[1]" = { from = 1, to = 6 })";
  const Json tuned = testing::json_on(config, {"tune"});
  const auto compared = [&](int keep_from) {
    return testing::json_on(config,
                            {"compare", "--set",
                             fmt::format("strategies.mine.keep_from[1]={}",
                                         keep_from)})["results"][0]["metrics"]["win[candidate]"];
  };
  const Json& best = tuned["results"][0]["metrics"]["win[candidate]"];
  CHECK(best == compared(tuned["tuned"]["strategies.mine.keep_from[1]"]));
  for (int keep_from = 1; keep_from <= 6; ++keep_from)
    CHECK(compared(keep_from)["exact"] <= best["exact"]);
}

TEST_CASE("a game of three seats is made even", "[heavy]") {
  const Json result =
      testing::json_of({"tune", testing::source_path("configs/shootout/even.toml")});
  std::vector<double> wins;
  for (const char* seat : {"win[1]", "win[2]", "win[3]"})
    wins.push_back(result["results"][0]["metrics"][seat]["estimate"]);
  CHECK(std::ranges::max(wins) - std::ranges::min(wins) < 0.02);
}

TEST_CASE("a sweep marks its most even point") {
  const testing::LuaGame game(R"(seats = 2
rules = { needed = 1 }
function start() return {} end
function step(s) win(roll(6) >= rules.needed and 1 or 2) end)");
  const Json results = testing::json_of(
      {"solve", game, "--set", "better=even", "--set", "sweep.rules.needed=[2, 4, 5]"})["results"];
  CHECK(
      (!results[0].contains("best") && results[1]["best"] == true && !results[2].contains("best")));
}

TEST_CASE("the fit goes through exact readings, and smooths noisy ones") {
  const SearchSpace space(
      parse_toml("game = 'duel'\n[tune]\n'rules.rounds' = { from = 1, to = 41 }", ""));
  const auto predicted = [&](double noise) {
    std::vector<std::pair<SearchPoint, Reading>> known;
    for (std::int64_t x = 0; x <= 40; x += 2) {
      const auto square = static_cast<double>(x * x);
      known.push_back({{x}, {{square + (x % 4 == 0 ? noise : -noise)}, noise}});
    }
    return Surrogate(space, known).predict({20})[0];
  };
  CHECK_THAT(predicted(0), Near(400, 1));
  CHECK_THAT(predicted(100), Near(400, 25));
}

}  // namespace
}  // namespace alea::tune_test
