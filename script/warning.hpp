// Lua that runs, but may not do what its author meant.
#pragma once

#include <cstdint>
#include <string>

namespace alea::lua {

struct Warning {
  enum class Kind : std::uint8_t {
    unset_global,
    unset_rule,
    length_with_holes,
    changed_constant,
    table_as_text,
  };

  // Whether an interpreter that kept everything from call to call might do something else.
  bool may_differ_from_lua() const {
    return kind == Kind::unset_global || kind == Kind::length_with_holes;
  }

  // What the line does and the cure, as in "reads ...; check ...".
  std::string text() const;

  bool operator==(const Warning&) const = default;

  Kind kind;
  int line;
  std::string name;  // of what is unset
};

}  // namespace alea::lua
