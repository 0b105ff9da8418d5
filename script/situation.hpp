// The table `s` that a strategy's function is given.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

struct lua_State;

namespace alea::lua {

class Situation;

// A field's value refers to its text and numbers, and does not own them.
struct Field {
  using Numbers = std::span<const std::uint16_t>;

  // A list of the names whose bits are set.
  struct Words {
    void for_each(const auto& each) const {
      for (std::uint64_t rest = members; rest != 0; rest &= rest - 1) {
        const int member = std::countr_zero(rest);
        each(std::string_view(names[member]), member);
      }
    }

    std::span<const std::string> names;
    std::uint64_t members;
  };

  // A table from each of the words to its number.
  struct NamedNumbers {
    Words words;
    const int* numbers;
  };

  // The first is nil.
  using Data = std::variant<std::monostate, bool, std::int64_t, double, std::string_view, Numbers,
                            Words, NamedNumbers>;

  const char* name;
  Data value;
  bool always = false;  // it decides what is legal, so it counts even if the script never names it
  // In place of the value, for a game that derives its own situation and has many fields.
  Data (*compute)(const Situation&) = nullptr;
};

// A bit for each field that a script is shown.
using ShownFields = std::uint32_t;
inline constexpr std::size_t kMostShownFields = 32;

inline bool is_shown(ShownFields shown, std::size_t field) { return ((shown >> field) & 1U) != 0; }

class Situation {
 public:
  explicit Situation(std::span<const Field> all) : fields(all) {}

  Field::Data value(std::size_t field) const {
    return fields[field].compute != nullptr ? fields[field].compute(*this) : fields[field].value;
  }

  // Pushes a table of the fields that are shown. The situation must outlive the table's use.
  void push(lua_State* lua, ShownFields shown) const;
  // Why reading a name that the table lacks is an error; nothing if it is simply nil.
  std::optional<std::string> why_unreadable(std::string_view name, ShownFields shown) const;

  // Equal for situations that look the same to the script.
  void append_key(std::string& key, ShownFields shown) const;
  // "dice=[4,4] rolls_left=1", as `explain --at` takes it.
  std::string text() const;

  std::span<const Field> fields;
};

}  // namespace alea::lua
