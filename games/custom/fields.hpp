// A state as a list of named values, which is how it is shown and how `explain --at` names it.
#pragma once

#include <string>
#include <vector>

#include "core/value.hpp"

namespace alea {

struct FieldText {
  std::string name;
  std::string value;
};

using Fields = std::vector<FieldText>;

// Nested values get dotted names: tokens.1.square=7.
Fields flattened(const Value& state);

// "score=[20,0] seat=2"
std::string to_string(const Fields& fields);

// With no quotes and no spaces between items: "roll", "[2,4,4]".
std::string compact_text(const Value& value);

}  // namespace alea
