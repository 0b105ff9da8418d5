#include "core/raw_bytes.hpp"

#include <boost/locale/utf.hpp>

#include <iterator>

namespace alea {
namespace {

using boost::locale::utf::code_point;
using Utf8 = boost::locale::utf::utf_traits<char>;

constexpr code_point kEscapeOfZero = 0x10FE00;

bool is_byte_escape(code_point code) {
  return code >= kEscapeOfZero + 0x80 && code <= kEscapeOfZero + 0xFF;
}

// Calls `visit` with each character's bytes and its code, and with each raw byte and `illegal`.
void for_each_character(std::string_view text, const auto& visit) {
  while (!text.empty()) {
    const char* end = text.data();
    const code_point code = Utf8::decode(end, text.data() + text.size());
    const bool valid = boost::locale::utf::is_valid_codepoint(code);
    const std::string_view bytes = text.substr(0, valid ? end - text.data() : 1);
    visit(bytes, valid ? code : boost::locale::utf::illegal);
    text.remove_prefix(bytes.size());
  }
}

}  // namespace

std::string escape_raw_bytes(std::string_view text) {
  std::string escaped;
  for_each_character(text, [&](std::string_view bytes, code_point code) {
    if (code != boost::locale::utf::illegal && !is_byte_escape(code)) {
      escaped += bytes;
      return;
    }
    for (const char byte : bytes)
      Utf8::encode(kEscapeOfZero + static_cast<unsigned char>(byte), std::back_inserter(escaped));
  });
  return escaped;
}

std::string unescape_raw_bytes(std::string text) {
  if (text.find('\xF4') == std::string::npos) return text;  // every escape starts with it
  std::string raw;
  for_each_character(text, [&](std::string_view bytes, code_point code) {
    if (is_byte_escape(code)) {
      raw += static_cast<char>(code - kEscapeOfZero);
    } else {
      raw += bytes;
    }
  });
  return raw;
}

std::string replace_raw_bytes(std::string_view text) {
  std::string shown;
  for_each_character(text, [&](std::string_view bytes, code_point code) {
    shown += code == boost::locale::utf::illegal ? kReplacementCharacter : bytes;
  });
  return shown;
}

}  // namespace alea
