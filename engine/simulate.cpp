// What `run`, `validate` and `compare` share, whether their games are played or were stored.

#include <fmt/format.h>

#include <random>

#include "engine/commands.hpp"
#include "engine/engine.hpp"
#include "engine/jobs/job_runner.hpp"
#include "engine/jobs/result_parts.hpp"
#include "engine/study/sweep_axes.hpp"
#include "engine/summary.hpp"

namespace alea {
namespace {

bool has_seed(Value config) {
  const std::vector<Axis> axes = take_axes(config);
  return config.find("seed") != nullptr ||
         std::ranges::any_of(axes, [](const Axis& axis) { return same_name(axis.key, "seed"); });
}

void refuse_unseeded_shard(const Study& study) {
  if (!study.shard || std::ranges::all_of(study.configs, has_seed)) return;
  throw InputError({"--shard"},
                   "shards must share a seed; add one to the config, or give --seed N to each");
}

void check_shard(const Plan& plan, const Shard& shard) {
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

// Below 2^53, so that any JSON reader keeps every digit.
std::int64_t drawn_seed() {
  std::random_device source;
  return std::uniform_int_distribution<std::int64_t>(0, (std::int64_t{1} << 53) - 1)(source);
}

using GamesOf = std::function<std::optional<PlayedGames>(const Job&)>;

class StoredGamesRunner final : public Runner {
 public:
  StoredGamesRunner(const GamesOf& games_of, ResultParts& parts)
      : games_of_(games_of), parts_(parts) {}

  void play(const Job& job) override {
    std::optional<PlayedGames> played = games_of_(job);
    if (!played) return;
    const auto stop = job.rule ? job.rule(played->tally).stop : std::nullopt;
    const bool whole = played->tally.games == job.games;
    played->stopped = stop.value_or(whole ? Stopped::games : Stopped::interrupted);
    parts_[job.number] = job.result(*played);
  }

 private:
  const GamesOf& games_of_;
  ResultParts& parts_;
};

}  // namespace

void submit_run_job(Scenario& scenario, std::size_t number, Runner& runner) {
  const Solution exact = runner.reports() ? solve_if_cheap(scenario) : Solution();
  runner.play(job_of(scenario, number, exact, [&](const PlayedGames& played) {
    return summary_of(scenario, played, exact);
  }));
}

void draw_missing_seeds(Study& study) {
  for (Value& config : study.configs) {
    if (config.find("seed") == nullptr) config.set("seed", drawn_seed());
  }
}

void submit_jobs(const Plan& plan, Runner& runner) {
  const std::string& command = plan.resolved().command;
  if (command == "validate") return validate_jobs(plan, runner);
  if (command == "compare") return compare_jobs(plan, runner);
  const auto submit = command == "tune" ? submit_tuned_job : submit_run_job;
  plan.for_each([&](std::size_t number, Scenario& scenario) { submit(scenario, number, runner); },
                runner.order());
}

Result Engine::simulate(Study study, RunObserver* observer) {
  if (study.command.empty()) study.command = "run";
  refuse_unseeded_shard(study);
  draw_missing_seeds(study);
  return timed(std::string(study.command), [&](Result& result) {
    const Plan plan(std::move(study));
    if (const auto& shard = plan.resolved().shard) check_shard(plan, *shard);
    result = play_jobs(plan, submit_jobs, options_.kernel, options_.cluster, observer);
  });
}

Result Engine::merge(Study study, const std::function<void(const Plan&)>& check,
                     const GamesOf& games_of) {
  return timed(std::string(study.command), [&](Result& result) {
    const Plan plan(std::move(study));
    check(plan);
    result = collect(plan, [&](ResultParts& parts) {
      StoredGamesRunner runner(games_of, parts);
      submit_jobs(plan, runner);
    });
  });
}

}  // namespace alea
