// Finds the metrics that an expression names, and rewrites it as a function of them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/measures.hpp"
#include "core/value.hpp"

namespace alea {

// What an expression may refer to.
struct ExpressionScope {
  const Measures& measures;
  const Value& rules;
  int candidate = 0;  // the seat that [candidate] stands for, from 0
  // Called with each name first, so that a metric can be defined when it is needed.
  std::function<void(const std::string& name)> prepare;
};

struct RewrittenExpression {
  std::string text;  // with _1, _2, ... for the metrics, and _0 for a lua::Function::Comparer
  std::vector<Metric> metrics;  // each a chance or a number
  bool has_fractions = false;   // it may make them from whole numbers
  bool is_linear = true;
};

// Refuses a name that is no metric, no rule and not part of Lua.
RewrittenExpression rewritten(const Value& expression, const ExpressionScope& scope);

// Whether it has the index [candidate].
bool follows_candidate(const Value& expression);

}  // namespace alea
