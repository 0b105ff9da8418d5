// Lua expressions that a config gives.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <variant>

#include "core/per_thread.hpp"
#include "core/value.hpp"
#include "script/sandbox.hpp"

namespace alea::lua {

// An expression as a function of numbers and booleans. Both calls throw Fault.
class Function {
 public:
  // An argument for tolerant comparisons: see comparisons.hpp.
  struct Comparer {
    double tolerance;
  };
  using Scalar = std::variant<std::monostate, bool, double, Comparer>;

  // `globals` is a table of further values that it may read.
  Function(const std::string& expression, const std::string& parameters, Value globals = {});

  // Thread-safe. The result is a number or a boolean.
  Scalar operator()(std::span<const Scalar> arguments) const;

 private:
  Sandbox& sandbox() const;

  std::string text_;
  Globals globals_;
  mutable PerThread<std::unique_ptr<Sandbox>> sandboxes_;
};

// A function of one number.
class Expression {
 public:
  // `given` holds the text, and `subject` names it in errors. Refuses text that is no expression.
  Expression(Value given, std::string variable, std::string subject);

  // Thread-safe. Refuses an error, and a result that is not a finite number.
  double operator()(double argument) const;

  // "SUBJECT, 'the text', WHAT"
  InputError error(const std::string& what) const;

 private:
  Value given_;
  std::string variable_;
  std::string subject_;
  std::unique_ptr<Function> function_;
};

}  // namespace alea::lua
