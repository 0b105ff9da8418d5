// Over many seeds, intervals cover as often as they say, and p-values are uniform or conservative.
// Each bound is 4.5 standard errors wide, so a sound build fails none of them by chance.

#include <cmath>
#include <map>

#include "sim/simulator.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"
#include "validate/estimate.hpp"

namespace alea::validate {
namespace {

constexpr int kSeeds = 2000;

double margin(double chance) { return 4.5 * std::sqrt(chance * (1 - chance) / kSeeds); }

struct Experience {
  std::map<std::string, double> coverage;               // by metric
  std::map<std::string, std::vector<double>> p_values;  // by test
  double false_alarms = 0;                              // of the whole verdict, at 5%
};

Experience over_many_seeds(Scenario scenario, std::uint64_t games) {
  const Solution exact = scenario.solve({.variances = true});
  const auto sampler = scenario.simulator()->sampler(sim::Kernel::automatic, games * kSeeds);
  Experience seen;
  for (int seed = 0; seed < kSeeds; ++seed) {
    Tally tally(sampler->variables());
    sampler->tally(seed, {0, games}, tally);
    for (const Metric& metric : scenario.measures().metrics) {
      const auto interval = estimate(metric, scenario.measures(), tally);
      if (!interval) continue;
      const double truth = exact.metrics.at(metric.id()).value;
      const bool covers = interval->low - 1e-9 <= truth && truth <= interval->high + 1e-9;
      seen.coverage[metric.id()] += covers ? 1.0 / kSeeds : 0;
    }
    const std::vector<Test> tests = test_games(scenario.measures(), tally, exact);
    for (const Test& test : tests) seen.p_values[testing::name_of(test)].push_back(test.p_value);
    seen.false_alarms += Verdict(tests, 0.05).agrees ? 0 : 1.0 / kSeeds;
  }
  return seen;
}

double share_below(const std::vector<double>& p_values, double level) {
  return static_cast<double>(
             std::ranges::count_if(p_values, [&](double p) { return p <= level; })) /
         kSeeds;
}

void check_never_too_eager(const Experience& seen) {
  CHECK(seen.false_alarms < 0.05 + margin(0.05));
  for (const auto& [test, p_values] : seen.p_values) {
    for (const double level : {0.01, 0.05, 0.25, 0.5}) {
      CAPTURE(test, level);
      CHECK(share_below(p_values, level) < level + margin(level));
    }
  }
}

struct Case {
  std::string game;
  Names settings;
  Names well_fed;  // metrics and tests with enough hits to be exact, not just conservative
};

const Case& next_case() {
  static const std::vector<Case> cases = {
      {"duel", {}, {"score[1]", "draw", "distribution of outcome", "neighbours in outcome"}},
      {"yahtzee-attempt",
       {"rules.rolls=unlimited", "rules.dice=3"},
       {"rolls", "success_by[3]", "distribution of rolls"}},
      {"yahtzee-attempt", {}, {"group[3]", "distribution of pattern", "neighbours in pattern"}},
      {"monopoly-turns",
       {"players=stay", "rules.turns=20"},
       {"rolls", "share[40]", "share[24]", "distribution of position"}},
      {"bargaining",
       {"players=noisy", "rules.breakdown=0.2"},
       {"payoff[1]", "share[1]", "agreed", "rounds"}},
      {"yahtzee",
       {"rules.boxes=[sixes,chance]", "rules.upper_target=18"},
       {"score", "score_sd", "distribution of score"}},
  };
  return cases[GENERATE(0, 1, 2, 3, 4, 5)];
}

TEST_CASE("95% intervals cover 95% of the time, and p-values are uniform", "[heavy]") {
  const Case& each = next_case();
  CAPTURE(each.game, each.settings);
  const Experience seen = over_many_seeds(testing::scenario_of(each.game, each.settings), 5000);
  check_never_too_eager(seen);
  for (const auto& [metric, coverage] : seen.coverage) {
    CAPTURE(metric);
    CHECK(coverage > 0.95 - margin(0.95));
    if (find_name(metric, each.well_fed)) CHECK(coverage < 0.95 + margin(0.95));
  }
  for (const std::string& test : each.well_fed) {
    for (const double level : {0.05, 0.5}) {
      CAPTURE(test, level);
      CHECK(share_below(seen.p_values.at(test), level) > level - margin(level));
    }
  }
}

TEST_CASE("p-values stay conservative with only ten games", "[heavy]") {
  const Case& each = next_case();
  CAPTURE(each.game, each.settings);
  const Experience seen = over_many_seeds(testing::scenario_of(each.game, each.settings), 10);
  CHECK(seen.false_alarms < 0.05 + margin(0.05));
  for (const auto& [test, p_values] : seen.p_values) {
    for (const double level : {0.001, 0.01, 0.05}) {
      CAPTURE(test, level);
      CHECK(share_below(p_values, level) < level + margin(level));
    }
  }
}

}  // namespace
}  // namespace alea::validate
