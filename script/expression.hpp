// A Lua expression that a config gives as a function of one number.
#pragma once

#include <memory>
#include <string>

#include "core/per_thread.hpp"
#include "core/value.hpp"
#include "script/sandbox.hpp"

namespace alea::lua {

class Expression {
 public:
  // `given` holds the text, and `subject` names it in errors. Refuses text that is no expression.
  Expression(Value given, std::string variable, std::string subject);

  // Thread-safe. Refuses an error, and a result that is not a finite number.
  double operator()(double argument) const;

  // "SUBJECT, 'the text', WHAT"
  InputError error(const std::string& what) const;

 private:
  Sandbox& sandbox() const;

  Value given_;
  std::string variable_;
  std::string subject_;
  mutable PerThread<std::unique_ptr<Sandbox>> sandboxes_;
};

}  // namespace alea::lua
