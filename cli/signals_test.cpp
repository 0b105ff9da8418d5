// The real program: interrupted, killed, and short of disk.

#include <fmt/format.h>

#include <csignal>

#include "testing/catch.hpp"
#include "testing/json.hpp"
#include "testing/process.hpp"

namespace alea {
namespace {

using testing::alea_path;
using testing::Process;

struct LongRun {
  // None before the first save.
  std::uint64_t games_saved() const {
    if (!std::filesystem::exists(checkpoint)) return 0;
    const auto saved = testing::Json::parse(folder.read("c.checkpoint"));
    std::uint64_t most = 0;
    for (const auto& job : saved["results"])
      most = std::max(most, job["ranges"][0][1].get<std::uint64_t>());
    return most;
  }

  // Through a shell, in which $ALEA is the program.
  testing::Outcome in_shell(const std::string& line) const {
    return Process({"bash", "-c",
                    fmt::format("cd '{}'; ALEA='{}'; {}", folder.path(""), alea_path(), line)})
        .wait();
  }

  testing::Scratch folder;
  std::string config =
      folder.write("c.toml", "game = 'duel'\ngames = 1e14\ncompare = ['solo', 'bold']");
  std::string checkpoint = folder.path("c.checkpoint");
};

TEST_CASE_METHOD(LongRun,
                 "a run that is killed again and again ends with the digits of an unbroken one",
                 "[process]") {
  const auto [command, setting] =
      GENERATE(table<std::string, std::string>({{"run", "rules.rounds=2"},
                                                {"validate", "sweep.rules.rounds=[1,2,3]"},
                                                {"compare", "rules.rounds=2"}}));
  Names words = {command, config, "--set", setting, "--checkpoint", checkpoint};
  for (const int signal : {SIGKILL, SIGINT, SIGKILL, SIGTERM}) {
    const std::uint64_t before = games_saved();
    Names line = words;
    line.insert(line.begin(), alea_path());
    Process run(line);
    testing::wait_until([&] { return games_saved() > before; });
    run.signal(signal);
    CHECK(run.wait().status == (signal == SIGKILL ? -SIGKILL : 128 + signal));
  }
  const std::string games = std::to_string(games_saved() + 1000);
  words.insert(words.end(), {"--games", games});
  const testing::Json resumed = testing::json_of(words);
  const std::string seed = resumed["config"]["seed"].dump();
  CHECK(testing::without_timing(resumed) ==
        testing::without_timing(testing::json_of(
            {command, config, "--set", setting, "--games", games, "--seed", seed})));
}

TEST_CASE_METHOD(LongRun, "Ctrl-C gives the games so far, marked as partial and with no verdict",
                 "[process]") {
  Process run({alea_path(), "validate", config, "--out", folder.path("r.json"), "--each",
               folder.path("e.csv")});
  run.let_work(0.3);
  run.signal(SIGINT);
  const testing::Outcome outcome = run.wait();
  CHECK(outcome.status == 130);
  CHECK_THAT(outcome.out, Says("PARTIAL") && !Says("Verdict"));

  const auto partial = testing::Json::parse(folder.read("r.json"));
  const auto& result = partial["results"][0];
  CHECK(partial["partial"] == true);
  CHECK(result["stopped"] == "interrupted");
  CHECK(std::ranges::count(folder.read("e.csv"), '\n') == result["games"].get<int>() + 1);
  const auto whole =
      testing::json_of({"run", folder.path("r.json"), "--games", result["games"].dump()});
  CHECK(whole["results"][0]["tallies"] == result["tallies"]);
}

TEST_CASE_METHOD(LongRun, "Ctrl-C stops a solver, and keeps the points that are solved",
                 "[process]") {
  Process run({alea_path(), "solve", config, "--set", "sweep.rules.rounds=[2,20000]", "--threads",
               "1", "--format", "json"});
  run.let_work(0.5);
  run.signal(SIGINT);
  const testing::Outcome outcome = run.wait();
  const auto partial = testing::Json::parse(outcome.out);
  CHECK(outcome.status == 130);
  CHECK(partial["partial"] == true);
  CHECK(partial["results"].size() == 1);
}

TEST_CASE_METHOD(LongRun, "an interruption with nothing to show leaves an earlier file as it was",
                 "[process]") {
  const int signal = GENERATE(SIGTERM, SIGKILL);
  Process run({alea_path(), "solve", config, "--set", "rules.rounds=20000", "--out",
               folder.write("r.json", "earlier")});
  run.let_work(0.2);
  run.signal(signal);
  CHECK(run.wait().status != 0);
  CHECK(folder.read("r.json") == "earlier");
  CHECK(folder.files() == Names{"c.toml", "r.json"});
}

TEST_CASE_METHOD(LongRun,
                 "a full disk is an error that loses no earlier file, and the result is shown",
                 "[process]") {
  const std::string flag = GENERATE("--out", "--each", "--checkpoint");
  const std::string run = "$ALEA run c.toml --seed 1 " + flag + " kept.json --games ";
  REQUIRE(in_shell(run + "1000").status == 0);
  const std::string earlier = folder.read("kept.json");

  // No file may grow at all, but a pipe is no file.
  const testing::Outcome full =
      in_shell("set -o pipefail; (ulimit -f 0; " + run + "9000 2>&1) | cat");
  CHECK(full.status == 3);
  CHECK_THAT(full.out, Says("9,000 games") && Says("error: cannot write") && Says("kept.json"));
  CHECK(folder.read("kept.json") == earlier);
  CHECK(folder.files() == Names{"c.toml", "kept.json"});
}

TEST_CASE_METHOD(LongRun, "a file that cannot be written is found before the work starts") {
  for (const char* flag : {"--out", "--each", "--checkpoint"}) {
    const testing::Outcome outcome =
        testing::run_alea({"run", config, flag, folder.path("absent/r.json")});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, Says(flag) && Says("cannot write"));
  }
}

TEST_CASE_METHOD(LongRun, "piping into head ends quietly, and a full standard output is an error",
                 "[process]") {
  const testing::Outcome head =
      in_shell("trap '' PIPE; $ALEA run c.toml --each /dev/stdout | head -1");
  CHECK_THAT(head.out, Says("game,score[1]"));
  CHECK(head.errors.empty());
  CHECK(in_shell("$ALEA solve c.toml > /dev/full").status == 3);
}

TEST_CASE_METHOD(LongRun, "a closed or full stream loses no file, and gets into none",
                 "[process]") {
  const auto [streams, status] = GENERATE(table<std::string, int>(
      {{"2>&-", 0}, {"2>/dev/full", 0}, {"<&- 2>&-", 0}, {">&-", 3}, {"<&- >&- 2>&-", 3}}));
  // It prints while the file of --each is open.
  folder.write("g.lua", "function start() return {} end\nfunction step() print('aside') win() end");
  const std::string run = "$ALEA run g.lua --games 3 --kernel direct --out r.json --each e.csv ";
  CHECK(in_shell(run + streams).status == status);
  CHECK(testing::Json::parse(folder.read("r.json"))["results"][0]["games"] == 3);
  CHECK(folder.read("e.csv") == "game,win\n0,1\n1,1\n2,1\n");
}

TEST_CASE_METHOD(LongRun, "under a limit on memory or processes, a run takes fewer threads",
                 "[process]") {
  // Root has no limit on processes, and another user may not reach the build folder.
  const std::string as_a_user =
      "cp $ALEA .; chmod 755 . alea; [ $UID = 0 ] && drop='setpriv --reuid=65534'; $drop ";
  const std::string limited =
      GENERATE_REF(std::string("ulimit -v 400000; $ALEA"), std::string("ulimit -d 200000; $ALEA"),
                   as_a_user + "prlimit --nproc=1 ./alea", as_a_user + "prlimit --nproc=8 ./alea");
  const testing::Outcome outcome =
      in_shell(limited + " run duel --seed 1 --threads 64 --format json");
  REQUIRE(outcome.status == 0);
  CHECK_THAT(outcome.errors, Says("of the 64 threads"));
  const auto result = testing::Json::parse(outcome.out);
  CHECK(result["timing"]["threads"] < 64);
  CHECK(result["results"] == testing::json_of({"run", "duel", "--seed", "1"})["results"]);
}

}  // namespace
}  // namespace alea
