// Notation as people type or paste it: in any case, with spaces, and with typeset signs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace alea::notation {

// The characters of UTF-8 text.
std::vector<std::string_view> letters_in(std::string_view text);
bool is_space(std::string_view letter);

struct PlainLetters {
  std::string text;          // in lower case, with no space but between two digits
  std::vector<int> columns;  // where each of its bytes came from, and then the end
};
PlainLetters plain_letters(std::string_view typed);

}  // namespace alea::notation
