#include "games/bargaining/exact/axioms.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "exact/distributions.hpp"
#include "games/bargaining/nash.hpp"

namespace alea::exact {
namespace {

constexpr int kHalvings = 56;
constexpr int kCells = 1000;  // searched for local peaks; a sum of two powers has at most two
constexpr double kSameSum = 1e-13;
constexpr double kChordWidth = 0x1p-24;
constexpr double kDistinctShares = 1e-4;

double gain(const BargainingProblem& problem, int seat, double first_share) {
  const double own = seat == 0 ? first_share : 1 - first_share;
  return problem.utilities[seat].of(own) - problem.disagreement[seat];
}

// Solves with the slopes that favour seat 2 most, and then seat 1. The truth lies between.
template <class Solve>
ExactValue bracketed_share(const std::array<Utility, 2>& utilities, BargainingProblem problem,
                           const Solve& solve) {
  problem.utilities = {curve_of(utilities[0], -1), curve_of(utilities[1], 1)};
  const double low = solve(problem);
  problem.utilities = {curve_of(utilities[0], 1), curve_of(utilities[1], -1)};
  const double high = solve(problem);
  for (const double end : {problem.low, problem.high}) {
    const double near = std::min(std::abs(low - end), std::abs(high - end));
    const double far = std::max(std::abs(low - end), std::abs(high - end));
    if (near < kShareTolerance && far > kShareTolerance && far < kDistinctShares)
      return {.value = end, .tolerance = far};
  }
  return {.value = std::midpoint(low, high),
          .tolerance = std::max(kShareTolerance, std::abs(high - low) / 2)};
}

// The sum of concave utilities has one peak, which may be flat.
double concave_sum_peak(const BargainingProblem& problem) {
  return bisect(problem.low, problem.high, [&](double share) {
    return problem.utilities[0].slope(share) > problem.utilities[1].slope(1 - share);
  });
}

void add_utilitarian(const Bargaining& game, const BargainingProblem& problem,
                     const ExactValue& middle, Solution& solution) {
  const auto& [first, second] = game.utility;
  ExactValue& share = solution.metrics["utilitarian[1]"];
  bool unique = true;
  if (first.exponent() && second.exponent()) {
    const Utilitarian found = utilitarian_share(problem);
    share = {.value = found.share, .tolerance = kShareTolerance};
    unique = found.unique;
  } else {
    share = bracketed_share(game.utility, problem, concave_sum_peak);
    unique = share.tolerance < kDistinctShares;
  }
  const bool flat =
      first.exponent() == 1 && second.exponent() == 1 && first.of_all() == second.of_all();
  if (flat) share = middle;
  if (unique) return;
  solution.notes.emplace_back(
      flat ? "The utilitarian solution is not unique: every split has the same sum of "
             "utilities, and the middle one is shown."
           : "The utilitarian solution is not unique: another split has the same sum of "
             "utilities.");
}

}  // namespace

double bisect(double low, double high, const std::function<bool(double)>& is_below) {
  for (int i = 0; i < kHalvings; ++i) {
    const double middle = std::midpoint(low, high);
    (is_below(middle) ? low : high) = middle;
  }
  return std::midpoint(low, high);
}

// A concave function's slope lies between those of the chords on either side, even at a kink.
UtilityCurve curve_of(const Utility& utility, int lean) {
  if (const auto exponent = utility.exponent()) {
    return {utility, [scale = utility.of_all(), exponent = *exponent](double share) {
              return scale * exponent * std::pow(share, exponent - 1);
            }};
  }
  return {utility, [=](double share) {
            const double other = share - (lean * kChordWidth);
            if (other < 0 || other > 1) return other < 0 ? std::numeric_limits<double>::max() : 0;
            return ((lean * (utility(share) - utility(other))) + (lean * utility.rounding())) /
                   kChordWidth;
          }};
}

// The logarithm of the product is concave, so its slope changes sign once.
double nash_share(const BargainingProblem& problem, double power) {
  return bisect(problem.low, problem.high, [&](double share) {
    return power * problem.utilities[0].slope(share) * gain(problem, 1, share) >
           (1 - power) * problem.utilities[1].slope(1 - share) * gain(problem, 0, share);
  });
}

double kalai_smorodinsky_share(const BargainingProblem& problem) {
  const double first_ideal = gain(problem, 0, problem.high);
  const double second_ideal = gain(problem, 1, problem.low);
  return bisect(problem.low, problem.high, [&](double share) {
    return gain(problem, 0, share) * second_ideal < gain(problem, 1, share) * first_ideal;
  });
}

Utilitarian utilitarian_share(const BargainingProblem& problem) {
  const auto slope = [&](double share) {
    return problem.utilities[0].slope(share) - problem.utilities[1].slope(1 - share);
  };
  const auto sum = [&](double share) { return gain(problem, 0, share) + gain(problem, 1, share); };
  const auto edge = [&](int cell) {
    return std::lerp(problem.low, problem.high, cell / double{kCells});
  };

  std::vector<double> peaks;
  if (slope(problem.low) <= 0) peaks.push_back(problem.low);
  bool flat = true;
  for (int cell = 0; cell < kCells; ++cell) {
    flat = flat && slope(edge(cell)) == 0;
    if (slope(edge(cell)) > 0 && slope(edge(cell + 1)) <= 0) {
      peaks.push_back(bisect(edge(cell), edge(cell + 1), [&](double x) { return slope(x) > 0; }));
    }
  }
  if (flat) return {std::midpoint(problem.low, problem.high), problem.low == problem.high};
  if (slope(problem.high) > 0) peaks.push_back(problem.high);

  const double best = std::ranges::max(peaks, {}, sum);
  const auto as_good = [&](double peak) { return sum(peak) > sum(best) - kSameSum; };
  return {best, std::ranges::count_if(peaks, as_good) == 1};
}

ExactValue nash_share(const std::array<Utility, 2>& utilities, BargainingProblem problem,
                      double power) {
  return bracketed_share(utilities, std::move(problem), [&](const BargainingProblem& leaning) {
    return nash_share(leaning, power);
  });
}

void add_axiomatic_solutions(const Bargaining& game, Solution& solution) {
  const Number one = Number::whole(1);
  const Number first_outside = Number::decimal(game.outside[0]);
  const Number surplus = one - first_outside - Number::decimal(game.outside[1]);
  if (surplus.value() < 0) {
    solution.notes.emplace_back(
        "The outside shares add up to more than the pie, so no deal suits "
        "both and there is no Nash, Kalai-Smorodinsky or utilitarian one.");
    return;
  }
  const auto& [first, second] = game.utility;
  const BargainingProblem problem = {
      .utilities = {curve_of(first), curve_of(second)},
      .disagreement = {first(game.outside[0]), second(game.outside[1])},
      .low = game.outside[0],
      .high = (first_outside + surplus).value()};

  // Where a closed form exists it gives the fraction.
  const std::array exponents = {first.exponent().value_or(0), second.exponent().value_or(0)};
  const bool linear = exponents == std::array{1.0, 1.0};
  const Number power = Number::decimal(game.power);
  const ExactValue found = nash_share(game.utility, problem, game.power);
  Number nash = Number::floating(found.value);
  if (linear) {
    nash = nash_split(first_outside, surplus, power);
  } else if (surplus == one && exponents[0] > 0 && exponents[1] > 0) {
    const Number weight = power * Number::decimal(exponents[0]);
    nash = weight / (weight + ((one - power) * Number::decimal(exponents[1])));
  }
  const double nash_tolerance = nash.is_fraction() ? 0 : found.tolerance;
  solution.metrics["nash[1]"] = to_exact(nash, nash_tolerance);
  if (const auto& range = game.range) {
    const Number least = Number::decimal((*range)[0]);
    const Number width = Number::decimal((*range)[1]) - least;
    solution.metrics["nash_price"] =
        to_exact(least + (nash * width), nash_tolerance * width.value());
  }

  const ExactValue middle = to_exact(first_outside + (surplus / 2));
  solution.metrics["kalai_smorodinsky[1]"] =
      linear ? middle
             : ExactValue{.value = kalai_smorodinsky_share(problem), .tolerance = kShareTolerance};
  add_utilitarian(game, problem, middle, solution);
}

}  // namespace alea::exact
