#pragma once

#include <fmt/format.h>

#include <optional>
#include <string>
#include <vector>

#include "core/tally.hpp"
#include "core/value.hpp"
#include "core/words.hpp"

namespace alea {

// Typed access to a stored file. A missing or mistyped field is refused as damage.
class Field {
 public:
  Field(const Value& value, const std::string& source, std::string_view name = {})
      : value_(value), source_(source), name_(name) {}

  bool has(std::string_view key) const {
    return value_.as<Value::Table>() != nullptr && value_.find(key) != nullptr;
  }

  Field operator[](std::string_view key) const {
    if (!has(key)) Field(value_, source_, key).refuse();
    return {*value_.find(key), source_, key};
  }

  template <class T>
  const T& as() const {
    if (value_.as<T>() == nullptr) refuse();
    return *value_.as<T>();
  }

  std::vector<Field> items() const {
    std::vector<Field> fields;
    for (const Value& item : as<Value::List>()) fields.emplace_back(item, source_, name_);
    return fields;
  }

  std::vector<std::pair<std::string, Field>> entries() const {
    std::vector<std::pair<std::string, Field>> fields;
    for (const Value& entry : as<Value::Table>().entries)
      fields.emplace_back(entry.key, Field(entry, source_, entry.key));
    return fields;
  }

  const Value& value() const { return value_; }

  double number() const {
    const auto number = value_.number();
    if (!number) refuse();
    return *number;
  }

  // These four read optional keys.
  std::optional<double> number(std::string_view key) const {
    return has(key) ? std::optional((*this)[key].number()) : std::nullopt;
  }
  std::string text(std::string_view key) const {
    return has(key) ? (*this)[key].as<std::string>() : "";
  }
  bool flag(std::string_view key) const { return has(key) && (*this)[key].as<bool>(); }
  std::vector<Field> items(std::string_view key) const {
    return has(key) ? (*this)[key].items() : std::vector<Field>();
  }

  std::uint64_t count() const {
    const Int128 number = value_.as<std::string>() != nullptr ? sum() : as<std::int64_t>();
    if (number < 0 || number > kMostGames) refuse();
    return static_cast<std::uint64_t>(number);
  }

  Int128 sum() const { return whole_in(as<std::string>()); }

  // From a text with spaces between them.
  std::vector<Int128> sums() const {
    std::vector<Int128> all;
    if (as<std::string>().empty()) return all;
    for (const std::string& text : split(as<std::string>(), ' ')) all.push_back(whole_in(text));
    return all;
  }

  // This field as a config. Errors name the stored file, and results name `first_source`.
  Value config(const std::string& first_source) const {
    as<Value::Table>();
    Value config = value_;
    move_to(config, {source_});
    config.place = {first_source};
    return config;
  }

  Value sourced_config() const {
    return (*this)["config"].config((*this)["source"].as<std::string>());
  }

  [[noreturn]] void refuse() const {
    throw InputError(
        {source_},
        fmt::format("this file is damaged at '{}'; use a whole copy, or run the study again",
                    name_));
  }

 private:
  static constexpr std::size_t kMostDigits = 38;

  Int128 whole_in(std::string_view text) const {
    const std::string_view digits = text.substr(text.starts_with('-') ? 1 : 0);
    if (digits.empty() || digits.size() > kMostDigits) refuse();
    Int128 number = 0;
    for (const char digit : digits) {
      if (digit < '0' || digit > '9') refuse();
      number = (10 * number) + (digit - '0');
    }
    return text.starts_with('-') ? -number : number;
  }

  const Value& value_;
  const std::string& source_;
  std::string_view name_;
};

}  // namespace alea
