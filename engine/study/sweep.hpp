// All the scenarios that one config stands for: every combination of its swept values.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/study/scenario.hpp"
#include "engine/study/sweep_axes.hpp"

namespace alea {

enum class Order : std::uint8_t { parallel, one_by_one };

class Sweep {
 public:
  // Checks every point. A config with no sweep has one.
  explicit Sweep(Value config);

  const std::vector<Axis>& axes() const { return axes_; }
  std::size_t size() const { return size_; }

  // Points are numbered with the last key varying fastest.
  Scenario scenario(std::size_t point) const;
  // The swept keys and the labels of their values at this point.
  Value labels(std::size_t point) const;

  // An error says at which point it arose.
  void for_each(std::span<const std::size_t> points,
                const std::function<void(std::size_t point, Scenario& scenario)>& work,
                Order order = Order::parallel) const;

  // The config that repeats the whole sweep.
  const Value& resolved() const { return resolved_; }

 private:
  std::vector<std::size_t> positions(std::size_t point) const;
  void resolve(const Declaration& game);

  Value config_;
  std::vector<Axis> axes_;
  std::size_t size_ = 1;
  std::vector<Value::List> labels_;  // by axis
  Value resolved_;
};

// For a command that looks at one scenario: refuses a sweep.
Scenario single_scenario(Value config);

// "rules.rounds=2, seats=3"
std::string point_text(const Value& labels);
// A swept value as text, without quotes.
std::string label_text(const Value& label);

}  // namespace alea
