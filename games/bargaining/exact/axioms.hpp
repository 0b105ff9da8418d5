// The axiomatic solutions of a bargaining problem. Each is given as seat 1's share.
#pragma once

#include <array>
#include <functional>

namespace alea::exact {

// A seat's utility as a function of its own share, and its derivative.
struct Utility {
  std::function<double(double)> of;
  std::function<double(double)> slope;
};

Utility power_utility(double exponent);

struct BargainingProblem {
  std::array<Utility, 2> utilities;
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

// The point in low..high at which `is_below` turns from true to false.
double bisect(double low, double high, const std::function<bool(double)>& is_below);

}  // namespace alea::exact
