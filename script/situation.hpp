// The table `s` that a strategy's function is given.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

struct lua_State;

namespace alea::lua {

struct Field {
  using Words = std::vector<std::string_view>;
  using NamedNumbers = std::vector<std::pair<std::string_view, int>>;
  // The first is nil.
  using Data = std::variant<std::monostate, bool, int, std::int64_t, double, std::string_view,
                            std::vector<int>, Words, NamedNumbers>;

  const char* name;
  Data value;
  bool always = false;  // it decides what is legal, so it counts even if the script never names it
};

// Pushes a table of the fields that are `shown`. Reading one of the others, or a near miss of a
// field's name, is an error. Both spans must outlive the table's use.
struct Situation {
  std::span<const Field> fields;
  std::span<const bool> shown;

  void push(lua_State* lua) const;
  // Equal for situations that look the same to the script.
  void append_key(std::string& key) const;
  // "dice=[4,4] rolls_left=1", as `explain --at` takes it.
  std::string text() const;
};

}  // namespace alea::lua
