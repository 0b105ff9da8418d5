#include "validate/tests.hpp"

#include <cmath>

#include "testing/catch.hpp"
#include "validate/distributions.hpp"

namespace alea::validate {
namespace {

TEST_CASE("the binomial test is exact, at zero hits too") {
  CHECK_THAT(test_chance(2, 10, 0.5), Near(2 * 56.0 / 1024));
  CHECK_THAT(test_chance(0, 1'000'000, 1e-5), Near(2 * std::pow(1 - 1e-5, 1e6), 1e-13));
  CHECK_THAT(test_chance(1, 1000, 1e-9), Near(2e-6, 1e-11));
  CHECK(test_chance(0, 1000, 1e-9) == 1);
}

TEST_CASE("what is impossible and was seen fails at once") {
  CHECK(test_chance(1, kMostGames, 0) == 0);
  CHECK(test_chance(kMostGames - 1, kMostGames, 1) == 0);
  CHECK(test_chance(0, 10, 0) == 1);
  CHECK(test_fit(std::vector<std::uint64_t>{5, 4, 1}, std::vector{0.5, 0.5, 0.0}) == 0);
}

TEST_CASE("the normal tail takes over from the exact one without a step") {
  const auto tail = [](std::uint64_t games) {
    const auto n = static_cast<double>(games);
    const double hits = (n * 0.01) + (6 * std::sqrt(n * 0.0099));
    return Binomial{games, 0.01}.at_least(static_cast<std::uint64_t>(hits));
  };
  CHECK_THAT(tail(10'100'000'000) / tail(10'102'000'000), Near(1, 0.01));
  CHECK_THAT(test_chance(500'000'000'000'000 + 31'622'777, kMostGames, 0.5), Near(0.0455, 1e-4));
}

TEST_CASE("the interval of a chance is Clopper and Pearson's") {
  CHECK(estimate_chance(0, 100).low == 0);
  CHECK_THAT(estimate_chance(0, 100).high, Near(1 - std::pow(0.025, 0.01)));
  CHECK_THAT(estimate_chance(3, 10).low, Near(0.06673951, 1e-8));
  CHECK_THAT(estimate_chance(3, 10).high, Near(0.65245285, 1e-8));
  CHECK(estimate_chance(7, 7).high == 1);
  // Where the approximation takes over, each bound still cuts off 2.5%.
  const Estimate large = estimate_chance(10'001, 1'000'000);
  CHECK_THAT((Binomial{1'000'000, large.low}.at_least(10'001)), Near(0.025, 5e-4));
  CHECK_THAT((Binomial{1'000'000, large.high}.at_most(10'001)), Near(0.025, 5e-4));
}

TEST_CASE("rare outcomes are pooled before a distribution is tested") {
  const std::vector chances = {1e-9, 0.25, 0.5, 0.25 - 2e-9, 1e-9};
  CHECK(test_fit(std::vector<std::uint64_t>{1, 249, 500, 249, 1}, chances) > 0.99);
  // The statistic is 2 * (300 ln 1.2 + 200 ln 0.8), on two degrees of freedom. Williams' divisor
  // is 1 + (4 + 2 + 4 - 1) / (6 * 1000 * 2).
  const double p_value = std::exp(-((300 * std::log(1.2)) + (200 * std::log(0.8))) / 1.00075);
  CHECK_THAT(test_fit(std::vector<std::uint64_t>{0, 300, 500, 200, 0}, chances).value_or(1),
             Near(p_value, 1e-9));
  CHECK_FALSE(test_fit(std::vector<std::uint64_t>{0, 3, 5, 2, 0}, chances));
}

TEST_CASE("the test of neighbours has Williams' correction for a table") {
  Tally tally;
  tally.neighbours[0][0] = tally.neighbours[1][1] = 120;
  tally.neighbours[0][1] = tally.neighbours[1][0] = 80;
  const double statistic = 4 * ((120 * std::log(1.2)) + (80 * std::log(0.8)));
  const double divisor = 1 + (3.0 * 3 / (6 * 400));
  CHECK_THAT(test_neighbours(tally), Near(std::erfc(std::sqrt(statistic / divisor / 2))));
}

TEST_CASE("a mean with no variance is tested by equality") {
  const ExactValue constant = {.value = 0.3, .variance = 0};
  CHECK(test_mean({.value = 0.1 + 0.2}, 1, constant, 0) == 1);
  CHECK(test_mean({.value = 0.3 + 1e-10}, 1000, constant, 0x1p-32) == 1);
  CHECK(test_mean({.value = 0.3 + 1e-10}, 1000, constant, 0) == 0);
  // A rare count that did not come up has no variance in the sample, and that is no failure.
  CHECK(test_mean({.value = 0}, 100, {.value = 1e-3, .variance = 1e-3}, 0) > 0.7);
}

TEST_CASE("the error said to be detectable is caught nine times in ten") {
  const auto [games, chance] =
      GENERATE(table<std::uint64_t, double>({{100, 0.3}, {100'000, 1e-4}, {1'000'000, 0.5}}));
  const double error = detectable_in_chance(games, chance, 0.001).value_or(0);
  auto failing = static_cast<std::uint64_t>(static_cast<double>(games) * chance);
  while (test_chance(failing, games, chance) >= 0.001) ++failing;
  CHECK_THAT((Binomial{games, chance + error}.at_least(failing)), Near(0.9, 0.002));
}

TEST_CASE("too few games can detect nothing") {
  CHECK_FALSE(detectable_in_chance(5, 0.5, 0.001));
  CHECK_FALSE(detectable_in_mean(1, {.variance = 1}, 0, 0.001));
}

}  // namespace
}  // namespace alea::validate
