// The commands, for a program that links the library.
#include <fmt/format.h>

#include "core/parallel.hpp"
#include "core/toml.hpp"
#include "games/games.hpp"
#include "include/alea/src/added_games.hpp"
#include "include/alea/src/report.hpp"
#include "io/config_file.hpp"
#include "io/counts/counts_file.hpp"
#include "io/fields.hpp"
#include "io/open_results.hpp"
#include "io/run_files.hpp"
#include "io/starter.hpp"
#include "report/reference.hpp"

namespace alea {
namespace {

void check_file_count(const Experiment& experiment, const char* command, bool takes_several) {
  const std::size_t count = experiment.files.size() + (experiment.config ? 1 : 0);
  if (count == 0) throw InputError(fmt::format("{}() needs `files` or `config`", command));
  if (count > 1 && !takes_several)
    throw InputError(fmt::format("{}() takes one config, and was given {}", command, count));
}

Study study_of(const Experiment& experiment, const char* command, bool takes_several = false) {
  check_file_count(experiment, command, takes_several);
  std::vector<Study> given;
  if (experiment.config) given.push_back({.configs = {parse_toml(*experiment.config, "config")}});
  std::ranges::transform(experiment.files, std::back_inserter(given), read_study);
  ConfigChanges changes = {.settings = experiment.settings};
  if (experiment.metric) changes.keys["--metric"] = *experiment.metric;
  Study study = study_for(command, std::move(given), changes);
  if (experiment.shard) study.shard = parse_shard(*experiment.shard, {"shard"});
  if (study.command != "validate" && (experiment.against || experiment.alpha))
    throw InputError("`against` and `alpha` go with validate(); leave them out");
  if (experiment.against) study.against = read_config(*experiment.against);
  if (experiment.alpha) study.alpha = experiment.alpha;
  return study;
}

const Names& result_files(const Experiment& experiment, const char* command) {
  if (experiment.files.empty())
    throw InputError(fmt::format("{}() needs stored results as `files`", command));
  return experiment.files;
}

Scripts scripts_named(const std::string& name) {
  const Value word = check({.name = "scripts", .type = Word{}, .words = scripts_names()}, name);
  return static_cast<Scripts>(
      find_name(std::get<std::string>(word.data), scripts_names()).value_or(0));
}

Report carry_out(const Experiment& experiment, const char* command,
                 const std::function<Result(Engine&)>& work) {
  Context context;
  context.stop = experiment.stop;
  context.on_message = experiment.on_message;
  context.added_games = added_games();
  if (experiment.on_progress) {
    context.on_progress = [&](const Progress& progress) {
      if (progress.task == nullptr && (!progress.is_last || progress.share == 1))
        experiment.on_progress(progress.share);
    };
  }
  const Context::Scope scope(&context);
  return with_public_errors([&] {
    check({"threads", Whole{0, kMostThreads}}, experiment.threads);
    if (experiment.alpha) check({"alpha", kAlphaRange}, *experiment.alpha);
    context.scripts = scripts_named(experiment.scripts);
    Engine engine(context, {experiment.threads, sim::kernel_named(experiment.kernel, "kernel")});
    return report_of(unless_stopped(command, [&] { return work(engine); }), experiment.threads);
  });
}

Report simulate(const Experiment& experiment, const char* command, bool takes_several = false) {
  return carry_out(experiment, command, [&](Engine& engine) {
    return simulate_with({experiment.checkpoint, experiment.each}, engine,
                         study_of(experiment, command, takes_several));
  });
}

}  // namespace

Report Experiment::run() const { return simulate(*this, "run"); }
Report Experiment::validate() const { return simulate(*this, "validate", /*takes_several=*/true); }

Report Experiment::compare() const {
  if (each) throw Error("compare() writes no row for each game; leave `each` out");
  return simulate(*this, "compare");
}

Report Experiment::solve() const {
  return carry_out(*this, "solve",
                   [&](Engine& engine) { return engine.solve(study_of(*this, "solve")); });
}

Report Experiment::validate_counts(const std::string& path,
                                   std::optional<std::uint64_t> games) const {
  return carry_out(*this, "validate", [&](Engine& engine) {
    return engine.test_counts(study_of(*this, "validate"), [&](Scenario& scenario) {
      return read_observed(path, scenario, games, metric.has_value());
    });
  });
}

Report Experiment::explain(const std::optional<std::string>& at) const {
  return carry_out(*this, "explain", [&](Engine& engine) {
    const Study study = study_of(*this, "explain");
    return at ? engine.explain(study, parse_fields(*at, {"at"})) : engine.explain(study);
  });
}

Report Experiment::trace(std::uint64_t index) const {
  return carry_out(*this, "trace", [&](Engine& engine) {
    if (index >= kMostGames)
      throw InputError({"index"}, "use less than " + with_commas(kMostGames));
    return engine.trace(study_of(*this, "trace"), index);
  });
}

Report Experiment::trace_first() const {
  return carry_out(*this, "trace", [&](Engine& engine) {
    return engine.trace(study_of(*this, "trace"), std::nullopt);
  });
}

Report Experiment::trace_dice(const std::vector<int>& faces) const {
  return carry_out(*this, "trace", [&](Engine& engine) {
    return engine.trace(study_of(*this, "trace"), std::nullopt, faces);
  });
}

Report Experiment::bench() const {
  return carry_out(*this, "bench",
                   [&](Engine& engine) { return engine.bench(study_of(*this, "bench")); });
}

Report Experiment::merge() const {
  return carry_out(*this, "merge", [&](Engine& engine) {
    return merge_results(result_files(*this, "merge"), {allows_partial, alpha}, engine);
  });
}

Report Experiment::report() const {
  return carry_out(*this, "report", [&](Engine& engine) {
    Result result = open_results(result_files(*this, "report"), {allows_partial}, engine);
    if (result.others.empty()) return result;
    throw InputError(
        "a Report holds one study; give report() one result, or the shards of one run");
  });
}

Report Experiment::list() const {
  return carry_out(*this, "list", [&](Engine& /*engine*/) { return listing(files); });
}

std::string Experiment::init() const {
  const auto write = [&](Engine& /*engine*/) -> Result {
    if (files.size() != 1) throw InputError("init() needs one game as `files`");
    return {.text = starter_text(files[0])};
  };
  return carry_out(*this, "init", write).table;
}

}  // namespace alea
