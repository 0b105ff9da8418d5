// Real ranks on this machine. These are hidden unless asked for, as the build does when it finds
// MPI.

#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "testing/catch.hpp"
#include "testing/json.hpp"
#include "testing/process.hpp"

namespace alea {
namespace {

Names mpirun(const Names& words) {
  const char* launcher = std::getenv("MPIEXEC");
  Names line = {"env",
                "OMPI_MCA_btl=self,vader",
                "OMPI_MCA_oob_tcp_if_include=lo",
                "OMPI_MCA_hwloc_base_binding_policy=none",
                "OMPI_MCA_rmaps_base_oversubscribe=1",
                "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe"};
  if (geteuid() == 0)
    line.insert(line.end(), {"OMPI_ALLOW_RUN_AS_ROOT=1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1"});
  line.emplace_back(launcher != nullptr ? launcher : "mpirun");
  line.insert(line.end(), words.begin(), words.end());
  return line;
}

Names on_ranks(int ranks, Names words) {
  words.insert(words.begin(), {"-n", std::to_string(ranks), testing::alea_path()});
  words.insert(words.end(), {"--format", "json"});
  return mpirun(words);
}

struct Ranks {
  testing::Scratch folder;
  std::string config =
      folder.write("c.toml", "game = 'duel'\ncompare = ['solo', 'bold', 'optimal']");
};

TEST_CASE_METHOD(Ranks, "three ranks give the digits of one machine, once", "[.][mpi]") {
  Names words =
      GENERATE(Names{"run", "--precision", "0.001"}, Names{"run", "--games", "2"},
               Names{"validate", "--set", "sweep.rules.rounds=[1,2,3]", "--games", "300k"},
               Names{"compare", "--until-decided"}, Names{"solve"},
               // Sweeps of short points, which are dealt out whole.
               Names{"run", "--set", "sweep.rules.rounds={from=1,to=20}", "--precision", "0.003"},
               Names{"validate", "--set", "sweep.rules.rounds={from=1,to=20}", "--games", "30k"},
               Names{"compare", "--set", "sweep.rules.rounds={from=1,to=12}", "--until-decided",
                     "--games", "1M"});
  words.insert(words.end(), {config, "--threads", "2"});
  const testing::Outcome outcome = testing::Process(on_ranks(3, words)).wait();
  REQUIRE(outcome.status == 0);
  const auto shared = testing::Json::parse(outcome.out);
  if (words[0] != "solve") {
    CHECK(shared["timing"]["ranks"] == 3);
    CHECK(shared["timing"]["threads"] == 6);
    words.insert(words.end(), {"--seed", shared["config"]["seed"].dump()});
  }
  CHECK(testing::without_timing(shared) == testing::without_timing(testing::json_of(words)));
}

TEST_CASE_METHOD(Ranks, "a checkpoint of three ranks is resumed by two", "[.][mpi]") {
  const std::string checkpoint = folder.path("c.checkpoint");
  Names words = {"run", config, "--seed", "8", "--checkpoint", checkpoint, "--games", "1e14"};
  testing::Process first(on_ranks(3, words));
  testing::wait_until([&] { return std::filesystem::exists(checkpoint); });
  first.signal(SIGTERM);
  CHECK(first.wait().status != 0);

  const std::uint64_t saved =
      testing::Json::parse(folder.read("c.checkpoint"))["results"][0]["ranges"][0][1];
  words.back() = std::to_string(saved + 100'000);
  const testing::Outcome resumed = testing::Process(on_ranks(2, words)).wait();
  CHECK_THAT(resumed.errors, Says("Resuming"));
  CHECK(testing::without_timing(testing::Json::parse(resumed.out)) ==
        testing::without_timing(
            testing::json_of({"run", config, "--seed", "8", "--games", words.back()})));
}

TEST_CASE_METHOD(Ranks, "a sweep that is dealt out by point has a checkpoint of every point",
                 "[.][mpi]") {
  const Names sweep = {
      "run", config, "--seed", "8", "--set", "sweep.rules.rounds={from=1,to=15}", "--threads", "1"};
  const Names saved = testing::with(sweep, {"--checkpoint", folder.path("c.checkpoint")});
  REQUIRE(testing::Process(on_ranks(3, testing::with(saved, {"--games", "1000"}))).wait().status ==
          0);
  const testing::Outcome resumed =
      testing::Process(on_ranks(2, testing::with(saved, {"--games", "2000"}))).wait();
  CHECK_THAT(resumed.errors, Says("holds 15,000 games"));
  CHECK(testing::without_timing(testing::Json::parse(resumed.out)) ==
        testing::without_timing(testing::json_of(testing::with(sweep, {"--games", "2000"}))));
}

TEST_CASE_METHOD(Ranks, "bad input is reported once, also when only a helper meets it",
                 "[.][mpi]") {
  const auto once = [](const Names& line, const std::string& words) {
    const testing::Outcome outcome = testing::Process(line).wait();
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.errors, Says(words));
    CHECK(outcome.errors.find(words) == outcome.errors.rfind(words));
  };
  once(on_ranks(3, {"run", config, "--set", "rules.ronds=1"}), "unknown rule");

  // Each rank gets one of three games. Rank 0's must be too short for the script to fail.
  const std::string whole = folder.write("m.toml", R"(
    game = "monopoly"
    players = ["script", "script"]
    strategies.script.source = "function leave_jail(s) assert(s.round < 40, 'too '..'late') end")");
  const auto fails = [&](int seed, const char* games) {
    return testing::run_alea({"run", whole, "--seed", std::to_string(seed), "--games", games})
               .status != 0;
  };
  int seed = 0;
  while (fails(seed, "1") || !fails(seed, "3")) REQUIRE(++seed < 100);
  once(on_ranks(3, {"run", whole, "--games", "3", "--seed", std::to_string(seed)}), "too late");

  once(mpirun({"-n", "1", testing::alea_path(), "run", config, ":", "-n", "1", testing::alea_path(),
               "solve", config}),
       "different command lines");
}

TEST_CASE("a message goes whole, however many chunks it takes", "[.][mpi]") {
  const Names words = {"", "abc", "abcd", "abcde", "abcdefghijkl"};
  const testing::Outcome outcome =
      testing::Process(
          mpirun(testing::with({"-n", "3", testing::alea_path() + "-mpi-echo"}, words)))
          .wait();
  std::string expected;
  for (const std::string& word : words) expected += join({word, word + ".", word + "..", ""}, "\n");
  CHECK(outcome.status == 0);
  CHECK(outcome.out == expected);
}

TEST_CASE_METHOD(Ranks, "every rank gets the bytes of a Lua file saved as Latin-1", "[.][mpi]") {
  const std::string game = folder.write("g.lua",
                                        "function start() return {} end\nfunction step() if '\xE9' "
                                        "== '\xE8' then lose() else win() end end");
  const testing::Outcome outcome =
      testing::Process(on_ranks(2, {"run", game, "--games", "1000"})).wait();
  REQUIRE(outcome.status == 0);
  CHECK(testing::Json::parse(outcome.out)["results"][0]["metrics"]["win"]["estimate"] == 1);
}

TEST_CASE_METHOD(Ranks, "a rank that dies ends the job", "[.][mpi]") {
  const std::string line = testing::alea_path() + " run " + config + " --games 1e14";
  testing::Process job(mpirun({"-n", "2", "sh", "-c", "exec " + line, ":", "-n", "1", "sh", "-c",
                               "ulimit -t 1; exec " + line}));
  CHECK(job.wait().status != 0);
}

}  // namespace
}  // namespace alea
