// What a command found, as plain data that any format can render.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "alea/app/play/played.hpp"
#include "alea/app/study/aim.hpp"
#include "alea/app/study/request.hpp"
#include "alea/model/explanation.hpp"
#include "alea/model/solution.hpp"
#include "alea/model/tally.hpp"
#include "alea/model/value.hpp"
#include "alea/model/words.hpp"
#include "alea/validate/agreement.hpp"
#include "alea/validate/estimate.hpp"

namespace alea::app {

struct MetricResult {
  Metric metric;
  std::uint64_t games = 0;
  std::optional<validate::Estimate> estimate;
  std::optional<ExactValue> exact;
  std::optional<double> p_value;
  std::optional<double> detectable;  // the smallest error that its test would have caught
};

// The headline as it stood after the first so many games.
struct Milestone {
  std::uint64_t games;
  validate::Estimate estimate;
};

// One study's results, or in a comparison one candidate's.
struct Result {
  std::size_t config = 0;  // its place in Report::configs()
  Value sweep;             // the swept keys, and their values here
  Names players;
  std::uint64_t games = 0;
  std::optional<Played> played;
  std::vector<MetricResult> metrics;
  std::string headline;
  std::optional<Aim> aim;
  bool best = false;  // of a sweep
  std::vector<validate::Test> tests;
  Names notes;
  std::optional<Value> stand_in;  // the config that `validate` played in place of this study

  // Only a web page has these three.
  std::vector<Milestone> course;
  std::vector<Spot> board;
  std::map<std::string, std::string> meanings;  // by family of metrics

  std::string candidate;  // the strategy being compared
  std::string opponent;   // in a round robin
  int rank = 0;           // from 1, among the candidates at its point

  // Null if the headline has no value.
  const MetricResult* headline_row() const {
    const auto row =
        std::ranges::find(metrics, headline, [](auto& each) { return each.metric.id(); });
    return row != metrics.end() ? &*row : nullptr;
  }
};

// One candidate's headline minus another's.
struct Comparison {
  std::size_t a, b;  // places in Report::results
  validate::Estimate difference;
  std::optional<double> exact;
  std::optional<double> unpaired_factor;
  bool decided = false;  // the games show which is better, or with no aim which is higher
  bool equal = false;    // they are known to be equally good, so no number of games would
  std::optional<double> games_to_decide;

  MetricResult as_row(Metric metric = {}, std::uint64_t games = 0) const {
    MetricResult row{std::move(metric), games, difference};
    if (exact) row.exact = {*exact};
    return row;
  }
};

// How candidates were compared.
struct Contest {
  std::optional<int> seat;  // from 0; nothing when the table is rotated
  bool round_robin = false;
  bool sequential = false;  // the intervals also allow for stopping on the data
};

// All that may differ between two runs of one config and seed.
struct Timing {
  double seconds = 0;
  double cpu_seconds = 0;
  std::uint64_t games = 0;
  double playing_seconds = 0;
  int threads = 0;  // of all the ranks together
  int ranks = 1;
  Names kernels;
};

struct Report {
  const std::vector<Value>& configs() const { return request.configs; }
  const std::string& source_of(const Result& result) const {
    return configs()[result.config].place.source;
  }

  std::vector<validate::Test> tests() const {
    std::vector<validate::Test> all;
    for (const Result& result : results)
      all.insert(all.end(), result.tests.begin(), result.tests.end());
    return all;
  }

  Request request;       // resolved
  bool partial = false;  // some of the games or solutions that were asked for are lacking
  std::vector<Result> results;
  std::optional<Contest> contest;
  std::vector<Comparison> comparisons;
  std::optional<validate::Verdict> verdict;
  Explanation sections;
  std::optional<std::string> text;  // a file's own text, which no format changes
  Timing timing;
  std::vector<Report> others;  // of other studies, to be shown after this one
  Names failures;  // files that could not be written; the results are sound all the same
};

}  // namespace alea::app
