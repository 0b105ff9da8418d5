// Lua's strings are bytes, in whatever encoding their file has, and JSON, TOML and HTML are UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace alea {

inline constexpr std::string_view kReplacementCharacter = "\uFFFD";

// Valid UTF-8 that loses nothing: a byte that is not UTF-8 becomes the private-use character
// U+10FE00 + its value. So do the bytes of any such character that was there already.
std::string escape_raw_bytes(std::string_view text);
std::string unescape_raw_bytes(std::string text);

// Valid UTF-8 for display: each invalid byte becomes the replacement character.
std::string replace_raw_bytes(std::string_view text);

}  // namespace alea
