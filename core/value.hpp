// Input as plain data, whether it came from TOML, JSON or a flag. Every part knows its place.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "core/error.hpp"

namespace alea {

class Value {
 public:
  using List = std::vector<Value>;
  struct Table {
    std::vector<Value> entries;  // in the order written; each holds its own key
  };
  using Data = std::variant<Table, List, bool, std::int64_t, double, std::string>;

  // Implicit, so that declarations can write their defaults as literals.
  Value() = default;
  Value(bool flag) : data(flag) {}
  Value(int whole) : data(std::int64_t{whole}) {}
  Value(std::int64_t whole) : data(whole) {}
  Value(double real) : data(real) {}
  Value(const char* text) : data(std::string(text)) {}
  Value(std::string text) : data(std::move(text)) {}
  Value(List items) : data(std::move(items)) {}

  template <class T>
  const T* as() const {
    return std::get_if<T>(&data);
  }

  // An integer or a real, as a double.
  std::optional<double> number() const;

  // The entries of a table. Keys are compared with same_name().
  const std::vector<Value>& entries() const { return std::get<Table>(data).entries; }
  const Value* find(std::string_view name) const;
  Value* find(std::string_view name);
  Value& set(std::string_view name, Value value);
  void erase(std::string_view name);

  Data data;
  Place place;
  std::string key;  // when this is an entry of a table
  Place key_place;
};

// Gives the value and all its parts one place.
void move_to(Value& value, const Place& place);

// The value for a person to read, much as in TOML but with nothing escaped.
std::string to_string(const Value& value);

// The value for an error message: "the text 'ten'", "a list", "-5".
std::string describe(const Value& value);

}  // namespace alea
