// A setting is declared once, with its type, range, default and help. Checking, error messages,
// `list` and `init` all come from that declaration.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/value.hpp"
#include "core/words.hpp"

namespace alea {

struct Flag {};
struct Whole {
  std::int64_t least, most;
};
struct Real {
  double least, most;
};
inline constexpr Real kAnyNumber = {-1e15, 1e15};
struct Word {};  // one of the parameter's `words`
struct Text {};
struct Label {};     // a name or a number, which becomes text
struct Nested {};    // a table, checked by whoever reads it
struct Rows {};      // a list of lists, checked by whoever reads it
struct Document {};  // one of the parameter's `words`, the path of a TOML file, or a table

struct TextFile {};  // a path, which becomes a table of the file's `name` and `text`

struct ListSize {
  std::size_t least, most;
};

class Settings;

struct Parameter {
  std::string name;
  std::variant<Flag, Whole, Real, Word, Text, Label, Nested, Rows, Document, TextFile> type;
  std::optional<Value> fallback;
  std::string help;
  Names words;                   // accepted in place of a value of the type
  std::optional<ListSize> list;  // set when the parameter takes a list of such values
  bool required = false;
  // In place of a fallback: a default that follows from the settings declared before this one.
  Value (*implied)(const Settings& earlier) = nullptr;
};

// What the parameter accepts: "a whole number from 1 to 1,000, or "unlimited"".
std::string allowed(const Parameter& parameter);

// `given` in its canonical form; refuses what the parameter does not accept.
Value check(const Parameter& parameter, const Value& given);

// Refuses a table that has one key twice, in different spellings.
void refuse_repeated_keys(const Value& table);

// A table whose keys are all known and whose values are all checked, with defaults filled in.
class Settings {
 public:
  Settings() = default;
  // `what` names a key of this table in errors: "rule", "key".
  Settings(std::span<const Parameter> parameters, const Value& given, std::string_view what);

  const Value& values() const { return values_; }
  const Value& at(std::string_view name) const;

  bool has(std::string_view name) const { return values_.find(name) != nullptr; }
  bool is(std::string_view name, std::string_view word) const;
  bool flag(std::string_view name) const { return get<bool>(name); }
  int whole(std::string_view name) const { return static_cast<int>(get<std::int64_t>(name)); }
  double real(std::string_view name) const { return get<double>(name); }
  const std::string& text(std::string_view name) const { return get<std::string>(name); }
  const Value::List& items(std::string_view name) const { return get<Value::List>(name); }
  std::vector<int> wholes(std::string_view name) const;

  // The enumerator of a word, where `words` is in the order of the enum.
  template <class Enum>
  Enum choice(std::string_view name, const Names& words) const {
    return static_cast<Enum>(find_name(text(name), words).value_or(0));
  }

  template <class T>
  const T& get(std::string_view name) const {
    return std::get<T>(at(name).data);
  }

  // For checks that span several settings: an error at the place of this one.
  [[noreturn]] void refuse(std::string_view name, const std::string& message) const;

 private:
  Value values_;
};

}  // namespace alea
