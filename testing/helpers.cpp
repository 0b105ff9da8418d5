#include "testing/helpers.hpp"

#include <cstdlib>
#include <sstream>

#include "cli/program.hpp"
#include "core/context.hpp"
#include "core/parallel.hpp"
#include "engine/study/keys.hpp"
#include "io/config_file.hpp"
#include "sim/runner.hpp"
#include "sim/simulator.hpp"

namespace alea::testing {
namespace {

// The tests leave the user's own cache alone.
// NOLINTBEGIN(bugprone-throwing-static-initialization): no test could run without it
const Scratch kCache;
[[maybe_unused]] const int kCacheIsSet = setenv("XDG_CACHE_HOME", kCache.path("").c_str(), 1);
// NOLINTEND(bugprone-throwing-static-initialization)

}  // namespace

namespace fs = std::filesystem;

// Property tests try the same cases on every run, unless RC_PARAMS asks for others.
[[maybe_unused]] const int kPropertiesSeeded = setenv("RC_PARAMS", "seed=1 max_success=200", 0);

namespace {

// Tests that call below the engine share its caches as its threads do.
Context tests_context;
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
const Context::Scope kTestsScope(&tests_context);

}  // namespace

Scenario scenario_of(const std::string& game, const Names& settings) {
  Value config;
  config.set("game", game);
  for (const std::string& setting : settings) apply_setting(config, setting, {"test"});
  return Scenario(config);
}

Scenario shipped(const std::string& config, const Names& settings) {
  Value values = read_config(source_path("configs/" + config + ".toml"));
  for (const std::string& setting : settings) apply_setting(values, setting, {"--set"});
  return Scenario(values);
}

std::string script_setting(const std::string& strategy, const std::string& source) {
  return "strategies." + strategy + ".source='''\n" + source + "\n'''";
}

Solution solved(const std::string& game, const Names& settings) {
  return scenario_of(game, settings)
      .solve({.variances = true, .fractions = true, .solved_metrics = true});
}

double exact_value(const std::string& game, const Names& settings, const std::string& metric) {
  Scenario scenario = scenario_of(game, settings);
  const std::string id = scenario.request(metric, {}).id();
  return scenario.solve({.solved_metrics = true}).metrics.at(id).value;
}

Tally played(Scenario& scenario, std::uint64_t games, std::uint64_t seed, sim::Kernel kernel,
             int threads) {
  const auto sampler = scenario.simulator()->sampler(kernel, games);
  Tally tally;
  with_threads(threads, [&] { tally = sim::run(*sampler, seed, {0, games}); });
  return tally;
}

sim::Trace traced(const std::string& game, const Names& settings, const std::vector<int>& faces) {
  return scenario_of(game, settings).simulator()->trace(0, 0, sim::GivenFaces{faces, {}});
}

std::string name_of(const validate::Test& test) {
  const Names kinds = {"", "distribution of ", "neighbours in "};
  return kinds[static_cast<std::size_t>(test.kind)] + test.subject;
}

Names failures(const std::vector<validate::Test>& tests, double alpha) {
  const validate::Verdict verdict(tests, alpha);
  Names failed;
  for (const validate::Test& test : tests) {
    if (verdict.fails(test)) failed.push_back(name_of(test));
  }
  return failed;
}

std::string refusal(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return to_string(error.place()) + ": " + error.what();
  }
  return {};
}

Outcome run_alea(const Names& arguments) {
  std::ostringstream out;
  std::ostringstream errors;
  const int status = run_program(arguments, out, errors);
  return {status, out.str(), errors.str()};
}

std::string source_path(const std::string& relative) {
  return fs::path(ALEA_SOURCE_DIR) / relative;
}

}  // namespace alea::testing
