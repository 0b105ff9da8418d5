// Whether games agree with an exact solution.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/measures.hpp"
#include "core/solution.hpp"
#include "core/tally.hpp"
#include "core/words.hpp"

namespace alea::validate {

struct Test {
  enum class Kind : std::uint8_t { metric, distribution, neighbours, replay };

  Kind kind = Kind::metric;
  std::string subject;  // a metric's id or a variable's name
  double p_value = 1;
  // The exact side allows one result only, so the test cannot raise a false alarm.
  bool certain = false;
  // For a metric: the smallest error that would be caught at a level, nine times in ten.
  std::function<std::optional<double>(double level)> detectable;
  double size = 0;      // the metric's magnitude, which defines a large error
  double variance = 0;  // the metric's per-game variance
  // Set if the verdict turns on the metric, and a large error in it might have been missed.
  std::optional<double> games_needed;
};

// In the order of Test::Kind.
inline Names test_kind_names() { return {"metric", "distribution", "neighbours", "replay"}; }

Test chance_test(const std::string& id, std::uint64_t hits, std::uint64_t games, double chance);

std::optional<Test> distribution_test(const std::string& name,
                                      std::span<const std::uint64_t> counts,
                                      std::span<const double> chances);

// Every metric and distribution that both sides have, and the independence of neighbouring games.
std::vector<Test> test_games(const Measures& measures, const Tally& tally, const Solution& exact);

// One chance of a false alarm, shared equally among all the tests of a command (Bonferroni).
struct Verdict {
  Verdict(std::span<const Test> all, double false_alarm);

  bool fails(const Test& test) const { return test.p_value < level; }

  // If the test could have missed an error of `share` times the metric's size, returns about how
  // many games would detect an error of half that size.
  std::optional<double> games_needed(const Test& test, std::uint64_t games, double share) const;

  std::string word() const {
    if (!agrees) return "disagree";
    return has_too_few_games ? "too few games" : "agree";
  }

  double alpha;
  std::size_t tests = 0;
  double level = 0;    // of each test
  bool agrees = true;  // no test failed
  bool has_too_few_games = false;
};

}  // namespace alea::validate
