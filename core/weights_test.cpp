#include "core/weights.hpp"

#include <cmath>
#include <numeric>

#include "testing/catch.hpp"

namespace alea::weights_test {
namespace {

// What the slots of all the draws add up to.
std::vector<double> chances_by_slots(Weights weights) {
  std::vector<double> chances(weights.size());
  for (double reached = 1; reached > 1e-30; weights = weights.rest()) {
    for (int slot = 0; slot < weights.decided_slots(); ++slot)
      chances[weights.outcome(slot)] += reached / weights.slots();
    reached *= weights.undecided();
    REQUIRE(weights.undecided() < 0.4);
    if (reached == 0) break;
  }
  return chances;
}

TEST_CASE("weights: the slots give each outcome its chance, however small") {
  const std::vector<double> ways =
      GENERATE(values<std::vector<double>>({{18, 0, 19},
                                            {1, 1e12},
                                            {0.1, 0.2, 0.7},
                                            {std::sqrt(2.0), 1, 1e-9, 0},
                                            {999'983, 1'000'003, 7},
                                            std::vector<double>(300, M_PI)}));
  const double total = std::accumulate(ways.begin(), ways.end(), 0.0);
  const std::vector<double> chances = chances_by_slots(Weights(ways));
  for (std::size_t i = 0; i < ways.size(); ++i)
    CHECK_THAT(chances[i], Near(ways[i] / total, 1e-13 * ways[i] / total));
}

TEST_CASE("weights: decimals and simple fractions are exact") {
  const auto [chance, above, below] =
      GENERATE(table<double, double, double>({{0.3, 3, 10},
                                              {1.0 / 6, 1, 6},
                                              {0.123456789, 123'456'789, 1e9},
                                              {18.0 / 37, 18, 37},
                                              {0, 0, 1},
                                              {1, 1, 1}}));
  const Weights weights = Weights::of_chance(chance);
  CHECK(weights.are_whole());
  CHECK(weights.ways(0) == above);
  CHECK(weights.total() == below);
  CHECK_FALSE(Weights::of_chance(std::exp(-1)).are_whole());
  CHECK(Weights(std::vector{1.0 / 3, 0.25}).total() == 7);
}

}  // namespace
}  // namespace alea::weights_test
