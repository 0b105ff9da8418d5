// The Python functions that play in one call. Any thread may ask them, without the GIL.
#pragma once

#include <pybind11/pybind11.h>

#include <exception>
#include <map>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/value.hpp"

namespace alea::python {

class Strategies {
 public:
  // `table` makes the tables that they are shown.
  Strategies(std::map<int, pybind11::object> functions, pybind11::object table)
      : functions_(std::move(functions)), table_(std::move(table)) {}

  // One call at a time, and once for any arguments while there is room to keep its answers.
  std::optional<Value> ask(int number, const Value::List& arguments);

  // The first exception of any function. Nothing is asked after it.
  std::exception_ptr failure() const { return failure_; }

 private:
  std::optional<Value> call(int number, const Value::List& arguments) const;

  std::map<int, pybind11::object> functions_;
  pybind11::object table_;
  std::mutex mutex_;
  std::unordered_map<std::string, std::size_t> answered_;  // a place in `answers_`
  std::unordered_map<std::string, std::size_t> places_;    // of each answer, by its text
  std::vector<std::optional<Value>> answers_;
  std::size_t bytes_ = 0;
  std::exception_ptr failure_;
};

}  // namespace alea::python
