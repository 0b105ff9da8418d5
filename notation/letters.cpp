#include "notation/letters.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "core/words.hpp"

namespace alea::notation {
namespace {

std::string_view in_ascii(std::string_view letter) {
  static constexpr auto kSigns = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"−", "-"}, {"–", "-"}, {"×", "*"}, {"÷", "/"}, {"≥", ">="}, {"≤", "<="}});
  const auto* sign = std::ranges::find(kSigns, letter, [](const auto& each) { return each.first; });
  return sign != kSigns.end() ? sign->second : letter;
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

}  // namespace

std::vector<std::string_view> letters_in(std::string_view text) {
  std::vector<std::string_view> letters;
  while (!text.empty()) {
    utf8proc_int32_t letter = 0;
    const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &letter);
    letters.push_back(text.substr(0, size > 0 ? size : 1));
    text.remove_prefix(letters.back().size());
  }
  return letters;
}

bool is_space(std::string_view letter) {
  return trim(letter).empty() || letter == "\u00a0" || letter == "\u2009" || letter == "\u202f";
}

PlainLetters plain_letters(std::string_view typed) {
  PlainLetters plain;
  int column = 0;
  for (const std::string_view letter : letters_in(typed)) {
    ++column;
    if (is_space(letter)) continue;
    // 3d6 2 must not become 3d62.
    const bool parts_digits = is_digit(letter[0]) && !plain.text.empty() &&
                              is_digit(plain.text.back()) && plain.columns.back() < column - 1;
    if (parts_digits) plain.text += ' ';
    for (const char byte : in_ascii(letter))
      plain.text += static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
    plain.columns.resize(plain.text.size(), column);
  }
  plain.columns.push_back(column + 1);
  return plain;
}

}  // namespace alea::notation
