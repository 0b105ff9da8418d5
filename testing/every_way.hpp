#pragma once

#include <string>

#include "sim/simulator.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"
#include "testing/tiers.hpp"

namespace alea::testing {

// A Lua game stays on the machine and on a table, has the same digits every way, and agrees with
// the solver.
inline void check_every_way(const std::string& game, const Names& settings = {}) {
  const GamesPlayed interpreted = played_as(Scripts::interpreted, game, settings, 200);
  CHECK(interpreted.given_up == 0);
  CHECK(first_difference(interpreted, played_as(Scripts::reference, game, settings, 200)) == "");
  Scenario scenario = scenario_of(game, settings);
  const Tally direct = played(scenario, 20'001, 2, sim::Kernel::direct);
  CHECK(failures(
            validate::test_games(scenario.measures(), direct, scenario.solve({.variances = true})),
            1e-6) == Names());
  for (const sim::Kernel kernel : {sim::Kernel::scalar, sim::available_kernels().back()}) {
    CHECK(scenario.simulator()->sampler(kernel, 1)->kernel() == kernel);
    CHECK(played(scenario, 20'001, 2, kernel) == direct);
  }
}

}  // namespace alea::testing
