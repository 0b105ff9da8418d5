#pragma once

#include <string>

#include "core/solution.hpp"

namespace alea::exact {

// Choices this close, relatively, are equally good. It is far above the rounding of any sum here,
// and far below a difference worth having.
inline constexpr double kTie = 1e-11;

// Making an edge costs about as much as following this many.
inline constexpr double kStepsToBuildAnEdge = 20;

// The budget, about a second, for checking that a game ends. Past it, the simulator finds out.
inline constexpr double kStepsToCheckEnding = 3e8;

// Refuses work of more steps than the effort allows. `cure` names what to make smaller. Solvers
// call this as they go, so it also checks for cancellation.
void require_steps(double steps, const Effort& effort, const std::string& cure);

// An effort that several pieces of work share.
struct StepBudget {
  void spend(double steps) { require_steps(spent += steps, effort, cure); }
  [[noreturn]] void refuse_size() const;

  Effort effort;
  std::string cure = "ask about fewer metrics at once, or make the game shorter";
  double spent = 0;
};

// Refuses a graph that would not fit in a few gigabytes. `subject` is what the graph is of.
void require_room(double nodes, double edges, const std::string& subject, const std::string& cure);

}  // namespace alea::exact
