// The real program with its compiler and its cache, whole and broken.
#include <fmt/format.h>

#include <csignal>
#include <filesystem>

#include "script/compile/code_cache.hpp"
#include "testing/catch.hpp"
#include "testing/json.hpp"
#include "testing/process.hpp"

namespace alea::compile_test {
namespace {

namespace fs = std::filesystem;
using testing::Outcome;
using testing::Process;
using testing::with;

constexpr const char* kGame = R"(rules = { factor = 31, rate = 0.5 }
metrics = { "n" }
local MOTTO = "*/ system(\"touch pwned\"); /*"
function start() return { secret_field = roll(1000) } end
function step(s)
  for i = 1, 2000 do s.secret_field = (s.secret_field * rules.factor + i + #MOTTO) % 997 end
  record("n", math.floor(s.secret_field * rules.rate))
  finish()
end)";

struct WithACompiler {
  // The compiler is a script that keeps its command lines and sources, and then does this.
  std::string compiler(const std::string& then = "exec cc \"$@\"") const {
    const std::string path =
        folder.write("spy", fmt::format("#!/bin/sh\necho \"$@\" >>{0}\nfor a; do case $a in *.c) "
                                        "cat $a >>{1};; esac; done\n{2}\n",
                                        folder.path("commands"), folder.path("sources"), then));
    fs::permissions(path, fs::perms::owner_all);
    return path;
  }

  Names line(const Names& variables, const Names& flags) const {
    return with(
        with(with({"/usr/bin/env", "XDG_CACHE_HOME=" + folder.path("cache"), "CC=" + spy},
                  variables),
             {testing::alea_path(), "run", game, "--seed=1", "--kernel=direct", "--format=json"}),
        flags);
  }

  Outcome run(const Names& flags, const Names& variables = {}) const {
    return Process(line(variables, flags)).wait();
  }

  std::size_t compilations() const {
    return fs::exists(folder.path("commands")) ? std::ranges::count(folder.read("commands"), '\n')
                                               : 0;
  }

  static testing::Json field(const Outcome& outcome, const char* name) {
    INFO(outcome.errors);
    REQUIRE(outcome.status == 0);
    return testing::Json::parse(outcome.out)[name];
  }

  std::vector<fs::path> entries() const {
    return {fs::directory_iterator(folder.path("cache/alea")), {}};
  }

  testing::Scratch folder;
  std::string game = folder.write("game.lua", kGame);
  std::string spy = compiler();
  Names compiled = {"--games=100", "--scripts=compiled"};
  Names long_run = {"--games=8000"};
};

TEST_CASE_METHOD(WithACompiler,
                 "a script is compiled once, when that pays, and with none of its text",
                 "[process]") {
  CHECK(field(run({"--games=100"}), "timing")["scripts"] == "interpreted");
  CHECK(compilations() == 0);
  CHECK(field(run(long_run), "timing")["scripts"] == "compiled");
  CHECK(field(run({"--games=100"}), "timing")["scripts"] == "compiled");
  run(with(compiled, {"--set", "sweep.rules.factor=[3,5,7]", "--set", "rules.rate=2.0"}));
  CHECK(compilations() == 1);
  for (const char* file : {"commands", "sources"})
    CHECK_THAT(folder.read(file), !Says("pwned") && !Says("secret_field") && !Says("game.lua"));
  CHECK(fs::status(folder.path("cache/alea")).permissions() == fs::perms::owner_all);

  run(compiled, {"CC=" + spy + " -g0"});
  CHECK(compilations() == 2);
}

TEST_CASE_METHOD(WithACompiler, "runs share a cache, and a damaged entry is made again",
                 "[process]") {
  const testing::Json expected = field(run({"--games=100", "--scripts=reference"}), "results");
  Process first(line({}, compiled));
  Process second(line({}, compiled));
  CHECK(field(first.wait(), "results") == expected);
  CHECK(field(second.wait(), "results") == expected);
  REQUIRE(entries().size() == 1);

  const std::size_t before = compilations();
  fs::resize_file(entries()[0], fs::file_size(entries()[0]) / 2);
  CHECK(field(run(compiled), "results") == expected);
  CHECK(compilations() == before + 1);
}

TEST_CASE_METHOD(WithACompiler, "the cache drops its oldest entries, and what killed runs left",
                 "[process]") {
  run(compiled);
  const auto aged = [&](const std::string& name) {
    const fs::path path = folder.path("cache/alea/" + name);
    fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::hours(2));
    return path;
  };
  fs::resize_file(folder.write("cache/alea/old.so", ""), compile::CodeCache::kMostBytes);
  folder.write("cache/alea/alea-build-killed/script.c", "");
  const std::array stale = {aged("old.so"), aged("alea-build-killed")};
  run(compiled, {"CC=" + spy + " -g0"});
  CHECK(entries().size() == 2);
  for (const fs::path& path : stale) CHECK_FALSE(fs::exists(path));
}

TEST_CASE_METHOD(WithACompiler, "with no working compiler a run is interpreted, and says so once",
                 "[process]") {
  const auto [variable, cure] = GENERATE(table<std::string, std::string>({
      {"CC=no-such-cc", "correct or unset CC"},
      {"CC=false", "name another in CC"},
      {"CC=", "install gcc or clang"},
  }));
  const Names variables = {variable, variable == "CC=" ? "PATH=/nowhere" : "PATH=/usr/bin:/bin"};
  const Outcome outcome = run(with(long_run, {"--threads=3"}), variables);
  CHECK(field(outcome, "timing")["scripts"] == "interpreted");
  CHECK_THAT(outcome.errors, Says(cure));
  CHECK(std::ranges::count(outcome.errors, '\n') == 1);

  const Outcome refused = run(compiled, variables);
  CHECK(refused.status == 2);
  CHECK_THAT(refused.errors, Says("--scripts") && Says(cure));
}

TEST_CASE_METHOD(WithACompiler,
                 "a cache that cannot be made, or that others can write to, is not used",
                 "[process]") {
  if (GENERATE(true, false)) {
    folder.write("cache", "a file");
  } else {
    run(compiled);
    fs::permissions(folder.path("cache/alea"), fs::perms::all);
  }
  const std::size_t before = compilations();
  const Outcome outcome = run(compiled);
  CHECK(field(outcome, "timing")["scripts"] == "compiled");
  CHECK_THAT(outcome.errors, Says("Set XDG_CACHE_HOME"));
  CHECK(compilations() == before + 1);
}

TEST_CASE_METHOD(WithACompiler, "Ctrl-C stops the compiler too, and leaves nothing behind",
                 "[process]") {
  compiler("exec sleep 600");
  Process process(line({}, compiled));
  testing::wait_until([&] { return compilations() > 0; });
  process.signal(SIGINT);
  const Outcome outcome = process.wait();
  CHECK(outcome.status == 128 + SIGINT);
  CHECK_THAT(outcome.errors, Says("Interrupted"));
  CHECK(entries().empty());
}

TEST_CASE_METHOD(WithACompiler, "Ctrl-C is answered within a call whose instructions are slow",
                 "[process]") {
  folder.write("game.lua",
               "function start() local x = 1e300 while x % 3e-300 do end end function step() end");
  Process process(line({}, {"--scripts=interpreted"}));
  process.let_work(0.2);
  process.signal(SIGINT);
  CHECK_THAT(process.wait().errors, Says("Interrupted"));
}

TEST_CASE_METHOD(WithACompiler,
                 "a compiler that makes wrong code is caught by Lua's own interpreter",
                 "[process]") {
  compiler(
      R"(for a; do case $a in *.c) sed -i '/^  r[0-9]* = op_add/s/op_add/op_subtract/' $a;; esac; done; exec cc "$@")");
  const Outcome outcome = run(compiled);
  CHECK(outcome.status == 3);
  CHECK_THAT(outcome.errors, Says("--scripts reference"));
}

}  // namespace
}  // namespace alea::compile_test
