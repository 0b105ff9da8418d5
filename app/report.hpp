// What a command found, as plain data that any format can render.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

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

// One study's results.
struct Result {
  std::string source;  // the config's path
  Value config;
  Names players;
  std::uint64_t games = 0;
  std::vector<Variable> variables;
  std::optional<Tally> tally;
  std::vector<MetricResult> metrics;
  std::string headline;
  std::vector<validate::Test> tests;
  Names notes;
};

// All that may differ between two runs of one config and seed.
struct Timing {
  double seconds = 0;
  double cpu_seconds = 0;
  std::uint64_t games = 0;
  double playing_seconds = 0;
  int threads = 0;
  Names kernels;
};

struct Report {
  std::string command;
  std::vector<Result> results;
  std::optional<validate::Verdict> verdict;
  Explanation sections;
  std::optional<std::string> text;  // a file's own text, which no format changes
  Timing timing;
};

}  // namespace alea::app
