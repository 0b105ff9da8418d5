#include <fmt/format.h>

#include "alea/app/commands/commands.hpp"
#include "alea/app/commands/flags.hpp"
#include "alea/app/observed/observed.hpp"
#include "alea/app/play/conclusions.hpp"
#include "alea/app/results.hpp"
#include "alea/app/study/load.hpp"
#include "alea/sim/simulator.hpp"

namespace alea::app {
namespace {

void refuse_flags_for_playing(const Options& options) {
  if (options.inputs.size() > 1) {
    throw InputError({"--observed"},
                     "this goes with one config; validate the configs one at a time");
  }
  for (const auto& [flag, given] : {std::pair("--each", options.each.has_value()),
                                    {"--checkpoint", options.checkpoint.has_value()},
                                    {"--shard", options.shard.has_value()}}) {
    if (given)
      throw InputError({flag}, "no games are played with --observed; leave one of the two out");
  }
  note_ignored_flags(options, {"--seed", "--precision", "--kernel"}, "--observed plays no games");
}

// The other config is taken as it stands: the command line changes only the games played.
Solution solve_other(const Value& config, const Study& study) {
  const std::string& path = config.place.source;
  Study other = single_study(config).checkable();
  if (other.declaration().name != study.declaration().name) {
    throw InputError(
        {path}, fmt::format("this is a config of {}, and {} is of {}; --against needs "
                            "the same game",
                            other.declaration().name, study.source(), study.declaration().name));
  }
  Names ids;
  for (const Metric& metric : study.measures().metrics) ids.push_back(metric.id());
  if (other.request_known(ids) == 0) {
    throw InputError({path}, fmt::format("this config has no metric in common with {}; give both "
                                         "the same number of seats",
                                         study.source()));
  }
  Solution exact = other.solve({.variances = true});
  exact.is_of_another_study = true;
  exact.notes.push_back(fmt::format("The exact values are those of {}.", path));
  return exact;
}

Solution exact_side(Study& study, const Request& request) {
  return request.against ? solve_other(*request.against, study) : study.solve({.variances = true});
}

Report test_observed(const std::string& path, const Options& options) {
  refuse_flags_for_playing(options);
  const Request request = load_request(options);
  Study study = single_study(request.configs[0]);
  const auto games = options.keys.contains("--games") ? std::optional(study.games()) : std::nullopt;
  const Observed observed = read_observed(path, study, games, options.keys.contains("--metric"));
  Report report = empty_report(study);
  report.results = {test_counts(observed, study, exact_side(study, request))};
  report.request.alpha = request.alpha;
  if (request.alpha) add_verdict(report, *request.alpha);
  return report;
}

// What else a stand-in measures says nothing about the study that it stands for.
void mark_as_stand_in(const Study& study, Result& result) {
  std::erase_if(result.metrics, [](const MetricResult& row) { return !row.exact; });
  result.stand_in = study.resolved();
  result.notes.push_back(study.stand_in_note());
}

void add_replays(const sim::Replays& replays, Result& result) {
  result.tests.push_back({.kind = validate::Test::Kind::replay,
                          .subject = "unbroken",
                          .p_value = replays.difference ? 0.0 : 1.0,
                          .certain = true});
  result.notes.push_back(
      replays.difference
          ? fmt::format(
                "alea does not play this game as Lua would, so trust none of these numbers: "
                "{}. Keep in s all that lasts from step to step.",
                *replays.difference)
          : fmt::format("{} went the same way in one unbroken Lua interpreter.",
                        counted(replays.games, "game")));
}

Result tested(const Study& study, const Played& played, const Solution& exact,
              const std::optional<sim::Replays>& replays) {
  Result result = result_of(study, played, exact);
  result.tests = validate::test_games(study.measures(), played.tally, exact);
  if (const std::string& note = study.declaration().unchecked; !note.empty())
    result.notes.push_back(note);
  if (replays) add_replays(*replays, result);
  if (!study.stand_in_note().empty()) mark_as_stand_in(study, result);
  return result;
}

}  // namespace

// All is solved before any game is played, so that bad input wastes none.
void validate_jobs(const Plan& plan, Runner& runner) {
  std::vector<Solution> solutions(plan.jobs());
  std::vector<std::optional<sim::Replays>> replays(plan.jobs());
  std::vector<std::unique_ptr<Study>> kept(plan.jobs());
  const auto solve = [&](std::size_t number, const Study& given) {
    Study study = given.checkable();
    solutions[number] = exact_side(study, plan.resolved());
    replays[number] = study.simulator()->replay(study.seed().value_or(0), study.games());
    // A study keeps its solved strategies, and a whole sweep's would not fit.
    if (!plan.is_swept(plan.config_of(number))) kept[number] = std::make_unique<Study>(study);
  };
  const auto play = [&](std::size_t number, const Study& given) {
    Study study = kept[number] ? *std::exchange(kept[number], nullptr) : given.checkable();
    runner.play(job_of(study, number, solutions[number], [&](const Played& played) {
      return tested(study, played, solutions[number], replays[number]);
    }));
  };
  if (runner.reports()) plan.for_each(solve);
  plan.for_each(play, runner.order());
}

void validate_command(const Options& options, Findings& findings) {
  if (!options.observed) return play_command(options, findings);
  findings.post_whole(test_observed(*options.observed, options));
}

}  // namespace alea::app
