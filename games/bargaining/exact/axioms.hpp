// The axiomatic solutions of a bargaining problem. Each is given as seat 1's share.
#pragma once

#include <array>
#include <functional>

#include "core/solution.hpp"
#include "games/bargaining/bargaining.hpp"

namespace alea::exact {

// A seat's utility as a function of its own share, and its derivative.
struct UtilityCurve {
  std::function<double(double)> of;
  std::function<double(double)> slope;
};

// The slope of an expression is known only within bounds: `lean` is -1 for the lower, 1 for the
// upper.
UtilityCurve curve_of(const Utility& utility, int lean = 1);

struct BargainingProblem {
  std::array<UtilityCurve, 2> utilities;
  std::array<double, 2> disagreement;  // as utilities
  double low, high;                    // the range of seat 1's feasible shares
};

// The accuracy of the solutions below.
inline constexpr double kShareTolerance = 1e-14;

// Maximises the product of the gains over disagreement, seat 1's raised to `power` and seat 2's to
// 1 - power.
double nash_share(const BargainingProblem& problem, double power);

// Gives each seat the same fraction of the most that it could gain.
double kalai_smorodinsky_share(const BargainingProblem& problem);

// Maximises the sum of the utilities. When every share does, this gives the middle one.
struct Utilitarian {
  double share;
  bool unique;
};
Utilitarian utilitarian_share(const BargainingProblem& problem);

// The Nash, Kalai-Smorodinsky and utilitarian splits of this game, as metrics.
void add_axiomatic_solutions(const Bargaining& game, Solution& solution);

// Nash's solution for any utilities, with its tolerance. Those of `problem` are not read.
ExactValue nash_share(const std::array<Utility, 2>& utilities, BargainingProblem problem,
                      double power);

// The point in low..high at which `is_below` turns from true to false.
double bisect(double low, double high, const std::function<bool(double)>& is_below);

}  // namespace alea::exact
