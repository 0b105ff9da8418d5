#include <fmt/format.h>

#include "engine/commands.hpp"
#include "engine/engine.hpp"
#include "engine/result/conclusions.hpp"
#include "engine/summary.hpp"
#include "sim/simulator.hpp"

namespace alea {
namespace {

// Solves the --against config as written: overrides apply only to the simulated config.
Solution solve_other(const Value& config, const Scenario& scenario) {
  const std::string& path = config.place.source;
  Scenario other = single_scenario(config).checkable();
  if (other.declaration().name != scenario.declaration().name) {
    throw InputError({path}, fmt::format("this is a config of {}, and {} is of {}; --against needs "
                                         "the same game",
                                         other.declaration().name, scenario.source(),
                                         scenario.declaration().name));
  }
  Names ids;
  for (const Metric& metric : scenario.measures().metrics) ids.push_back(metric.id());
  if (other.request_known(ids) == 0) {
    throw InputError({path}, fmt::format("this config has no metric in common with {}; give both "
                                         "the same number of seats",
                                         scenario.source()));
  }
  Solution exact = other.solve({.variances = true});
  exact.is_of_another_scenario = true;
  exact.notes.push_back(fmt::format("The exact values are those of {}.", path));
  return exact;
}

Solution exact_side(Scenario& scenario, const Study& study) {
  return study.against ? solve_other(*study.against, scenario)
                       : scenario.solve({.variances = true});
}

// Drops the stand-in's metrics that have no exact value: they say nothing about the original
// scenario.
void mark_as_stand_in(const Scenario& scenario, Summary& summary) {
  std::erase_if(summary.metrics, [](const MetricResult& row) { return !row.exact; });
  summary.stand_in = scenario.resolved();
  summary.notes.push_back(scenario.stand_in_note());
}

void add_replays(const sim::Replays& replays, Summary& summary) {
  summary.tests.push_back({.kind = validate::Test::Kind::replay,
                           .subject = "unbroken",
                           .p_value = replays.difference ? 0.0 : 1.0,
                           .certain = true});
  summary.notes.push_back(
      replays.difference
          ? fmt::format(
                "alea does not play this game as Lua would, so trust none of these numbers: "
                "{}. Keep in s all that lasts from step to step.",
                *replays.difference)
          : fmt::format("{} went the same way in one unbroken Lua interpreter.",
                        counted(replays.games, "game")));
}

Summary tested(const Scenario& scenario, const PlayedGames& played, const Solution& exact,
               const std::optional<sim::Replays>& replays) {
  Summary summary = summary_of(scenario, played, exact);
  summary.tests = validate::test_games(scenario.measures(), played.tally, exact);
  if (const std::string& note = scenario.declaration().unchecked; !note.empty())
    summary.notes.push_back(note);
  if (replays) add_replays(*replays, summary);
  if (!scenario.stand_in_note().empty()) mark_as_stand_in(scenario, summary);
  return summary;
}

}  // namespace

// Everything is solved first, so that bad input is found before any game is played.
void validate_jobs(const Plan& plan, Runner& runner) {
  std::vector<Solution> solutions(plan.jobs());
  std::vector<std::optional<sim::Replays>> replays(plan.jobs());
  std::vector<std::unique_ptr<Scenario>> kept(plan.jobs());
  const auto solve = [&](std::size_t number, const Scenario& given) {
    Scenario scenario = given.checkable();
    solutions[number] = exact_side(scenario, plan.resolved());
    replays[number] = scenario.simulator()->replay(scenario.seed().value_or(0), scenario.games());
    // A scenario holds its solved strategies, and a whole sweep's would not fit in memory.
    if (!plan.is_swept(plan.config_of(number))) kept[number] = std::make_unique<Scenario>(scenario);
  };
  const auto play = [&](std::size_t number, const Scenario& given) {
    Scenario scenario = kept[number] ? *std::exchange(kept[number], nullptr) : given.checkable();
    runner.play(job_of(scenario, number, solutions[number], [&](const PlayedGames& played) {
      return tested(scenario, played, solutions[number], replays[number]);
    }));
  };
  if (runner.reports()) plan.for_each(solve);
  plan.for_each(play, runner.order());
}

Result Engine::test_counts(const Study& study, const std::function<Observed(Scenario&)>& read) {
  return timed("validate", [&](Result& result) {
    Scenario scenario = single_scenario(study.configs.at(0));
    const Observed observed = read(scenario);
    const Solution exact = exact_side(scenario, study);
    result = empty_result(scenario);
    result.summaries = {summary_of_counts(observed, scenario, exact)};
    add_verdict(result, result.study.alpha.emplace(study.alpha.value_or(kDefaultAlpha)));
  });
}

}  // namespace alea
