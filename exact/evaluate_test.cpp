#include "exact/evaluate.hpp"

#include <array>

#include "exact/optimise.hpp"
#include "testing/catch.hpp"

namespace alea::exact {
namespace {

using Builder = GraphBuilder<int>;
constexpr Effort kAll = {.variances = true, .fractions = true};

// The pass line, which records a win in variable 0 and each roll in variable 1.
Graph craps() {
  constexpr int kWon = -1;
  constexpr int kLost = -2;
  const auto describe = [](int point, Builder& node) {
    if (point < 0) return node.record({{0, point == kWon ? 1 : 0}});
    node.record({{1, 1}});
    for (int sum = 2; sum <= 12; ++sum) {
      int next = point == 0 ? sum : point;
      if (point == 0 ? sum == 7 || sum == 11 : sum == point) next = kWon;
      if (point == 0 ? sum <= 3 || sum == 12 : sum == 7) next = kLost;
      node.chance(next, 6 - std::abs(sum - 7));
    }
  };
  return Builder(0, describe).take();
}

TEST_CASE("a graph with cycles is solved in fractions") {
  const std::array<Variable, 2> variables = {{{.bins = 2}, {.bins = 3}}};
  const Distributions distributions = evaluate(craps(), variables, kAll);
  CHECK(distributions.of[0].histogram[1].fraction() == "244/495");
  CHECK(distributions.of[1].mean.fraction() == "557/165");
  CHECK_THAT(distributions.of[1].variance, Near(245672.0 / 27225));
  CHECK(distributions.of[1].histogram[1].fraction() == "1/3");
  CHECK(distributions.of[1].histogram[2].fraction() == "61/324");
  CHECK(distributions.tolerance == 0);
}

// Each tick is a toss that adds to variable 0 with chance 1/4, and otherwise 2 to variable 1.
Graph tosses(std::uint32_t clock) {
  const auto describe = [](int state, Builder& node) {
    if (state == 0) {
      node.tick();
      node.chance(1, 1);
      node.chance(2, 3);
    } else {
      node.record({{state - 1, state}});
      node.chance(0);
    }
  };
  Graph graph = Builder(0, describe).take();
  graph.clock = clock;
  return graph;
}

TEST_CASE("a clock gives the binomial's moments, however long it runs") {
  const std::uint32_t ticks = GENERATE(1, 2, 3, 40, 10'000'000);
  const std::array<Variable, 2> variables = {{{.bins = 1, .per = 1}, {}}};
  const Distributions distributions = evaluate(tosses(ticks), variables, kAll);
  CHECK_THAT(distributions.of[0].mean.value() / ticks, Near(0.25));
  CHECK_THAT(distributions.of[0].variance / ticks, Near(3.0 / 16));
  CHECK_THAT(distributions.of[1].variance / ticks, Near(3.0 / 4));
  CHECK_THAT(distributions.of[0].covariance / ticks, Near(-3.0 / 8));
  CHECK_THAT(distributions.of[0].histogram[0].value(), Near(std::pow(0.75, ticks)));
  CHECK((distributions.tolerance > 0) == (ticks > 2));
}

TEST_CASE("the long run weighs each closed class by the chance of entering it") {
  // With chance 1/3 into a loop that records 1 each tick; else one that records 6 every second.
  const auto describe = [](int state, Builder& node) {
    constexpr std::array kNext = {0, 2, 1, 4, 5, 3};
    if (state == 0) {
      node.chance(1, 1);
      return node.chance(3, 2);
    }
    if (state == 2 || state == 5) {
      node.record({{0, state == 2 ? 1 : 6}});
    } else {
      node.tick();
    }
    node.chance(kNext[state]);
  };
  const Variable variable;
  CHECK(long_run(Builder(0, describe).take(), {&variable, 1}, kAll).rates[0].fraction() == "7/3");
}

TEST_CASE("a game that may never end is refused") {
  const auto describe = [](int state, Builder& node) {
    if (state == 0) node.chance(1, 1000);
    if (state != 1) node.chance(2, 1);
  };
  const Graph graph = Builder(0, describe).take();
  CHECK_FALSE(always_ends(graph));
  CHECK_THROWS_AS(evaluate(graph, {}, {}), NeverEnds);
  CHECK(always_ends(craps()));
}

TEST_CASE("with cycles, the best choices are found and the first of equals is taken") {
  // Each try costs 1. The choices are to stall, or to end with a chance of 1/4, 1/2 or 2/4.
  const auto describe = [](int state, Builder& node) {
    if (state == 0) {
      node.record({{0, 1}});
      for (const int next : {0, 1, 2, 3}) node.choice(next);
    } else if (state < 4) {
      node.chance(4, state == 3 ? 2 : 1);
      node.chance(0, std::array{0, 3, 1, 2}[state]);
    }
  };
  const Graph graph = Builder(0, describe).take();
  const BestPlay best = Optimiser(graph).optimise(
      [](const Record& record) { return ValueTuple{-static_cast<double>(amount_of(record, 0))}; });
  CHECK(best.choices[0] == 2);
  CHECK_THAT(best.values[0][0], Near(-2));
}

TEST_CASE("rounding never makes one worth better, and a complement still tells near 1") {
  CHECK_FALSE(is_better({0.1 + 0.2}, {0.3}));
  CHECK(is_better({2e-30}, {1e-30}));
  CHECK(is_better({1, -1e-30, 0}, {1, -2e-30, 5}));
}

}  // namespace
}  // namespace alea::exact
