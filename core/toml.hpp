#pragma once

#include <string>
#include <string_view>

#include "core/value.hpp"

namespace alea {

// The limits of one file.
inline constexpr std::size_t kDeepestNesting = 32;
inline constexpr std::size_t kMostKeys = 2000;  // in a table
inline constexpr std::size_t kMostValues = 250'000;

// The table that a TOML text holds. `source` names the text in errors.
Value parse_toml(std::string_view text, const std::string& source);

// The text that reads back as this table, with its keys in their order.
std::string to_toml(const Value& table);

// A value typed on the command line: TOML if it reads as that, otherwise bare text or a list of
// bare texts, since the shell takes quotes away.
Value parse_typed_value(std::string_view text, const Place& place);

}  // namespace alea
