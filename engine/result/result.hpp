// What a command found, as plain data that any format can render.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/explanation.hpp"
#include "core/solution.hpp"
#include "core/value.hpp"
#include "core/words.hpp"
#include "engine/result/played.hpp"
#include "engine/study/direction.hpp"
#include "engine/study/study.hpp"
#include "validate/agreement.hpp"
#include "validate/estimate.hpp"

namespace alea {

struct MetricResult {
  Metric metric;
  std::uint64_t games = 0;
  std::optional<validate::Estimate> estimate;
  std::optional<ExactValue> exact;
  std::optional<double> p_value;
  std::optional<double> detectable;  // the smallest error that its test would have caught
};

// The headline's estimate after the first `games` games.
struct ConvergencePoint {
  std::uint64_t games;
  validate::Estimate estimate;
};

// Some percentiles of a series at each of its points. Either list may be empty.
struct SeriesBands {
  static constexpr std::array kPercentiles = {5, 25, 50, 75, 95};
  using Point = std::array<double, kPercentiles.size()>;

  std::string name;
  std::vector<Point> simulated, exact;
  double resolution = 0;  // how far grouping values may have moved a simulated one
};

// The metrics of one scenario, or in a comparison of one candidate.
struct Summary {
  std::size_t config = 0;  // an index into Result::configs()
  Value sweep;             // the swept keys, and their values here
  Names players;
  std::uint64_t games = 0;
  std::optional<PlayedGames> played;
  std::vector<MetricResult> metrics;
  std::vector<SeriesBands> series;
  Names seats;  // their names, if the game gives them any
  std::string headline;
  std::optional<Direction> direction;
  bool best = false;  // of a sweep
  std::vector<validate::Test> tests;
  Names notes;
  Explanation sections;           // from the solver
  std::optional<Value> stand_in;  // the config that `validate` played instead, if any

  // These three are filled in only for the HTML page.
  std::vector<ConvergencePoint> convergence;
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
  std::size_t a, b;  // indices into Result::summaries
  validate::Estimate difference;
  std::optional<double> exact;
  std::optional<double> unpaired_factor;
  bool decided = false;  // the games show which is better (with no direction, which is higher)
  bool equal = false;    // known to be equally good, so never decided
  std::optional<double> games_to_decide;

  MetricResult as_row(Metric metric = {}, std::uint64_t games = 0) const {
    MetricResult row{std::move(metric), games, difference};
    if (exact) row.exact = {*exact};
    return row;
  }
};

// How candidates were compared.
struct ComparisonDesign {
  std::optional<int> seat;  // from 0; nothing when the seats rotate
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
  std::string scripts;  // "compiled" or the like; empty where no Lua was run
};

struct Result {
  const std::vector<Value>& configs() const { return study.configs; }
  const std::string& source_of(const Summary& summary) const {
    return configs()[summary.config].place.source;
  }

  std::vector<validate::Test> tests() const {
    std::vector<validate::Test> all;
    for (const Summary& summary : summaries)
      all.insert(all.end(), summary.tests.begin(), summary.tests.end());
    return all;
  }

  Study study;           // resolved
  bool partial = false;  // some requested games or solutions are missing
  std::vector<Summary> summaries;
  std::optional<ComparisonDesign> design;
  std::vector<Comparison> comparisons;
  std::optional<validate::Verdict> verdict;
  std::optional<Value> tuned;  // the keys that `tune` searched, and their best values
  Explanation sections;
  std::optional<std::string> text;  // text to output as it is, in any format
  Timing timing;
  std::vector<Result> others;  // of other studies, to be shown after this one
  Names failures;              // files that could not be written; the result is still valid
};

}  // namespace alea
