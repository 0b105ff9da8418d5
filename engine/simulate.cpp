// What `run`, `validate` and `compare` share: from the command line to the games and back.

#include <fmt/format.h>

#include "alea/app/commands/commands.hpp"
#include "alea/app/play/job_runner.hpp"
#include "alea/app/study/load.hpp"
#include "alea/app/study/sweep_axes.hpp"

namespace alea::app {
namespace {

bool has_seed(Value config) {
  const std::vector<Axis> axes = take_axes(config);
  return config.find("seed") != nullptr ||
         std::ranges::any_of(axes, [](const Axis& axis) { return same_name(axis.key, "seed"); });
}

void refuse_unseeded_shard(const Request& request) {
  if (!request.shard || std::ranges::all_of(request.configs, has_seed)) return;
  throw InputError({"--shard"},
                   "shards must share a seed; add one to the config, or give --seed N to each");
}

void refuse_unfit_shard(const Plan& plan, const Shard& shard) {
  if (const std::string rule = plan.stopping_rule(); !rule.empty()) {
    throw InputError({"--shard"},
                     fmt::format("a shard cannot see the others' games, so it cannot stop on '{}'; "
                                 "remove that and give --games, or use mpirun",
                                 rule));
  }
  if (const std::uint64_t fewest = std::ranges::min(plan.games()); fewest < shard.count) {
    throw InputError({"--shard"},
                     fmt::format("{} cannot make {}; use fewer shards", counted(fewest, "game"),
                                 counted(shard.count, "shard")));
  }
}

void refuse_unfit_each(const Plan& plan) {
  if (plan.resolved().command == "compare") {
    throw InputError({"--each"},
                     "a comparison writes no row for each game; run its config instead");
  }
  if (plan.jobs() == 1) return;
  throw InputError(
      {"--each"},
      "this goes with one study; give one config, and choose one point of a sweep with --set");
}

}  // namespace

void play_command(const Options& options, Findings& findings) {
  Request request = load_request(options);
  refuse_unseeded_shard(request);
  std::optional<Checkpoint> checkpoint;
  if (options.checkpoint) checkpoint.emplace(*options.checkpoint).lend_seeds(request);
  for (Value& config : request.configs) config = with_seed(std::move(config));

  const Plan& plan = findings.open(std::move(request));
  if (options.shard) refuse_unfit_shard(plan, *options.shard);
  if (options.each) refuse_unfit_each(plan);
  JobRunner runner(options, plan, std::move(checkpoint), findings);
  give_jobs(plan, runner);
  runner.finish();
}

void give_jobs(const Plan& plan, Runner& runner) {
  command_named(plan.resolved().command).jobs(plan, runner);
}

}  // namespace alea::app
