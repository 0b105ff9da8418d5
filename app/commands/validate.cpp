#include <fmt/core.h>

#include <map>

#include "alea/app/commands/commands.hpp"
#include "alea/app/config.hpp"
#include "alea/app/observed.hpp"
#include "alea/app/play.hpp"

namespace alea::app {
namespace {

void refuse_clashing_flags(const Options& options) {
  if (options.inputs.size() > 1 && (options.each || options.observed)) {
    throw InputError({options.each ? "--each" : "--observed"},
                     "this goes with one config; validate the configs one at a time");
  }
  if (options.each && options.observed) {
    throw InputError({"--each"}, "no games are played with --observed; leave one of the two out");
  }
}

// The other config is taken as it stands: the command line changes only the games played.
Solution solve_other(const std::string& path, const Study& study) {
  Study other(read_config(path));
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
  exact.notes.push_back(fmt::format("The exact values are those of {}.", path));
  return exact;
}

Solution exact_side(Study& study, const Options& options) {
  return options.against ? solve_other(*options.against, study) : study.solve({.variances = true});
}

Result test_observed(Study& study, const Options& options) {
  const Observed observed = read_observed(*options.observed, study);
  const auto games = options.games ? std::optional(study.games()) : std::nullopt;
  return test_counts(observed, games, study, exact_side(study, options));
}

// All the input is checked before any game is played.
std::vector<Result> test_simulations(std::vector<Study>& studies, const Options& options,
                                     Timing& timing) {
  std::vector<Solution> solutions;
  solutions.reserve(studies.size());
  for (Study& study : studies) solutions.push_back(exact_side(study, options));
  std::vector<Result> results;
  for (std::size_t i = 0; i < studies.size(); ++i) {
    const Tally tally = play(studies[i], options, timing);
    Result& result = results.emplace_back(result_of(studies[i], tally, solutions[i]));
    result.tests = validate::test_games(studies[i].measures(), tally, solutions[i]);
  }
  return results;
}

void attach_tests(Result& result, double level) {
  std::map<std::string, const validate::Test*> tests;
  for (const validate::Test& test : result.tests) {
    if (test.kind == validate::Test::Kind::metric) tests[test.subject] = &test;
  }
  for (MetricResult& row : result.metrics) {
    const auto found = tests.find(row.metric.id());
    if (found == tests.end()) continue;
    row.p_value = found->second->p_value;
    row.detectable = found->second->detectable(level);
  }
}

}  // namespace

Report validate_command(const Options& options) {
  refuse_clashing_flags(options);
  std::vector<Study> studies;
  studies.reserve(options.inputs.size());
  for (const std::string& path : options.inputs) studies.push_back(load_study(path, options));

  Report report;
  if (options.observed) {
    report.results.push_back(test_observed(studies[0], options));
  } else {
    report.results = test_simulations(studies, options, report.timing);
  }
  std::vector<validate::Test> tests;
  for (const Result& result : report.results) {
    tests.insert(tests.end(), result.tests.begin(), result.tests.end());
  }
  const validate::Verdict verdict(tests, options.alpha);
  for (Result& result : report.results) attach_tests(result, verdict.level);
  report.verdict = verdict;
  return report;
}

}  // namespace alea::app
