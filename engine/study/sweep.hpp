// All the studies that one config stands for: every combination of its swept values.
#pragma once

#include <functional>
#include <vector>

#include "alea/app/study/study.hpp"
#include "alea/app/study/sweep_axes.hpp"

namespace alea::app {

enum class Order : std::uint8_t { parallel, one_by_one };

class Sweep {
 public:
  // Checks every point. A config with no sweep has one.
  explicit Sweep(Value config);

  const std::vector<Axis>& axes() const { return axes_; }
  std::size_t size() const { return size_; }

  // Points are numbered with the last key varying fastest.
  Study study(std::size_t point) const;
  // A table of the swept keys and what a result calls their values there.
  Value labels(std::size_t point) const;

  // An error says at which point it arose.
  void for_each(const std::function<void(std::size_t point, Study& study)>& work,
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

// "rules.rounds=2, seats=3"
std::string point_text(const Value& labels);
// A swept value, with text in no quotes.
std::string label_text(const Value& label);

}  // namespace alea::app
