#include "sim/runner.hpp"

#include "core/parallel.hpp"
#include "sim/simulator.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea::sim {
namespace {

Tally run_on(int threads, const Sampler& sampler, std::uint64_t seed, Range games) {
  Tally tally;
  with_threads(threads, [&] { tally = run(sampler, seed, games); });
  return tally;
}

TEST_CASE("any cut of the games, on any threads, adds up to the same tally") {
  const auto* game = GENERATE("duel", "monopoly-turns");
  const auto sampler = testing::scenario_of(game).simulator()->sampler(Kernel::automatic, 1);
  const Tally whole = run_on(1, *sampler, 3, {0, 20'001});
  for (const int threads : {2, 7}) CHECK(run_on(threads, *sampler, 3, {0, 20'001}) == whole);

  Tally parts = run_on(2, *sampler, 3, {777, 20'001});
  parts += run_on(2, *sampler, 3, {0, 1});
  parts += run_on(2, *sampler, 3, {1, 777});
  CHECK(parts == whole);
  CHECK_FALSE(run_on(1, *sampler, 4, {0, 20'001}) == whole);
}

TEST_CASE("the observer sees complete prefixes of the games") {
  const auto sampler = testing::scenario_of("duel").simulator()->sampler(Kernel::automatic, 1);
  std::vector<Tally> seen;
  const Tally whole =
      run(*sampler, 3, {0, 5000}, [&](const Tally& so_far) { seen.push_back(so_far); });
  REQUIRE(seen.size() > 1);
  CHECK(seen.back() == whole);
  for (const Tally& prefix : seen) CHECK(run_on(1, *sampler, 3, {0, prefix.games}) == prefix);
}

TEST_CASE("counts go past 32 bits", "[heavy]") {
  auto scenario =
      testing::scenario_of("duel", {"seats=1", "rules.dice=1", "rules.sides=1", "rules.rolls=1"});
  const Tally tally = testing::played(scenario, 4'300'000'000);
  CHECK(tally.games == 4'300'000'000);
  CHECK(tally.sums[0].histogram[1] == 4'300'000'000);
  CHECK(tally.neighbours[1][1] == 2'150'000'000);
}

}  // namespace
}  // namespace alea::sim
