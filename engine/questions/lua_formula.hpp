// A variable that a Lua expression derives from one game's metrics.
#pragma once

#include <memory>

#include "engine/questions/references.hpp"

namespace alea {

// `subject` names the expression in errors. The variable is a chance's if it gives booleans.
// Without `decimals` it has as many as the expression is likely to need.
Variable variable_for(const Value& expression, std::string name, const std::string& subject,
                      const ExpressionScope& scope, std::optional<int> decimals = std::nullopt);

inline bool is_boolean(const Variable& derived) { return !derived.unbounded; }

}  // namespace alea
