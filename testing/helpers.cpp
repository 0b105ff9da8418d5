#include "alea/testing/helpers.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "alea/app/program.hpp"
#include "alea/app/study/config.hpp"
#include "alea/model/parallel.hpp"
#include "alea/model/text_file.hpp"
#include "alea/sim/runner.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::testing {

namespace fs = std::filesystem;

// Property tests try the same cases on every run, unless RC_PARAMS asks for others.
[[maybe_unused]] const int kPropertiesSeeded = setenv("RC_PARAMS", "seed=1 max_success=200", 0);

app::Study study_of(const std::string& game, const Names& settings) {
  Value config;
  config.set("game", game);
  for (const std::string& setting : settings) app::apply_setting(config, setting, {"test"});
  return app::Study(config);
}

std::string script_setting(const std::string& strategy, const std::string& source) {
  return "strategies." + strategy + ".source='''\n" + source + "\n'''";
}

Solution solved(const std::string& game, const Names& settings) {
  return study_of(game, settings)
      .solve({.variances = true, .fractions = true, .solved_metrics = true});
}

double exact_value(const std::string& game, const Names& settings, const std::string& metric) {
  app::Study study = study_of(game, settings);
  const std::string id = study.request(metric, {}).id();
  return study.solve({.solved_metrics = true}).metrics.at(id).value;
}

Tally played(app::Study& study, std::uint64_t games, std::uint64_t seed, sim::Kernel kernel,
             int threads) {
  const auto engine = study.simulator()->engine(kernel, games);
  Tally tally;
  with_threads(threads, [&] { tally = sim::run(*engine, seed, {0, games}); });
  return tally;
}

sim::Trace traced(const std::string& game, const Names& settings, const std::vector<int>& faces) {
  return study_of(game, settings).simulator()->trace(0, 0, sim::GivenFaces{faces, {}});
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
  const int status = app::run_program(arguments, out, errors);
  return {status, out.str(), errors.str()};
}

std::string source_path(const std::string& relative) {
  return fs::path(ALEA_SOURCE_DIR) / relative;
}

Scratch::Scratch() {
  std::string pattern = fs::temp_directory_path() / "alea-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no scratch folder");
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Scratch::write(const std::string& name, const std::string& bytes) const {
  fs::create_directories((folder_ / name).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
  return path(name);
}

std::string Scratch::read(const std::string& name) const { return read_text_file(path(name)); }

Names Scratch::files() const {
  Names names;
  for (const auto& entry : fs::directory_iterator(folder_))
    names.push_back(entry.path().filename());
  std::ranges::sort(names);
  return names;
}

}  // namespace alea::testing
