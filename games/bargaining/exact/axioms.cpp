#include "games/bargaining/exact/axioms.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace alea::exact {
namespace {

constexpr int kHalvings = 56;
constexpr int kCells = 1000;  // searched for local peaks; a sum of two powers has at most two
constexpr double kSameSum = 1e-13;

double gain(const BargainingProblem& problem, int seat, double first_share) {
  const double own = seat == 0 ? first_share : 1 - first_share;
  return problem.utilities[seat].of(own) - problem.disagreement[seat];
}

}  // namespace

double bisect(double low, double high, const std::function<bool(double)>& is_below) {
  for (int i = 0; i < kHalvings; ++i) {
    const double middle = std::midpoint(low, high);
    (is_below(middle) ? low : high) = middle;
  }
  return std::midpoint(low, high);
}

Utility power_utility(double exponent) {
  return {.of = [=](double share) { return std::pow(share, exponent); },
          .slope = [=](double share) { return exponent * std::pow(share, exponent - 1); }};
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

}  // namespace alea::exact
