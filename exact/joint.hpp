// Joint distributions of a game's variables, from which any question about them can be answered.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/solution.hpp"
#include "exact/graph.hpp"
#include "exact/number.hpp"

namespace alea::exact {

// An outcome may be listed more than once.
struct JointDistribution {
  void add(std::span<const std::int64_t> outcome, const Number& chance) {
    if (chance.is_zero()) return;
    values.insert(values.end(), outcome.begin(), outcome.end());
    chances.push_back(chance);
  }

  std::span<const std::int64_t> outcome(std::size_t number) const {
    const std::size_t width = values.size() / chances.size();
    return std::span(values).subspan(number * width, width);
  }

  std::vector<std::int64_t> values;  // outcome after outcome
  std::vector<Number> chances;
  double missing = 0;    // the chance of the outcomes that were too rare to follow
  double tolerance = 0;  // of the solver that it came from
};

// The joint distribution of some of its columns.
JointDistribution marginal(const JointDistribution& joint, std::span<const int> columns);

// The chance of an event, and the mean of each variable in the games in which it happens.
struct ConditionalMeans {
  double chance = 0;
  std::vector<double> means;
  double tolerance = 0;  // relative
};

// All its calls together stay within the effort that it was made with.
class JointSolver {
 public:
  virtual ~JointSolver() = default;
  // Throws TooLarge.
  virtual JointDistribution of(std::span<const int> variables) = 0;

  // Needs no joint distribution, but only some games can, and only for an event of variables that
  // are recorded as a game ends.
  using Event = std::function<bool(std::span<const std::int64_t> outcome)>;
  virtual std::optional<ConditionalMeans> means_given(std::span<const int> /*variables*/,
                                                      const Event& /*event*/) {
    return std::nullopt;
  }
};

// For a game whose outcomes are all listed, with a column for each variable.
std::unique_ptr<JointSolver> joint_solver(JointDistribution all);

// For a graph whose choices are fixed.
std::unique_ptr<JointSolver> joint_solver(Graph graph, std::vector<Variable> variables,
                                          const Effort& effort);

}  // namespace alea::exact
