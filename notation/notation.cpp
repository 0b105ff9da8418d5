#include "notation/notation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "notation/letters.hpp"

namespace alea::notation {

void Notation::refuse(int column, const std::string& why) const {
  constexpr int kShownAround = 40;
  const std::vector<std::string_view> letters = letters_in(text);
  const int first = std::max(1, column - kShownAround);
  std::string shown;
  for (int at = first; at <= std::min<std::int64_t>(std::ssize(letters), column + kShownAround);
       ++at)
    shown += is_space(letters[at - 1]) ? " " : printable(letters[at - 1]);
  Place exact = place;
  if (exact.line > 0) exact.column += column;  // the place is that of the opening quote
  throw InputError(exact, fmt::format("in the roll, at column {}: {}\n  {}\n  {}^", column, why,
                                      shown, std::string(column - first, ' ')));
}

void Notation::refuse_zero_divisor(const Operation& division) const {
  refuse(division.column, "this may divide by 0; put the divisor in max(1, ...)");
}

void Notation::refuse_negative_count(const Operation& pool) const {
  refuse(pool.column, "the number of dice may be below 0; put it in (max(0, ...))");
}

bool looks_like_notation(std::string_view word) {
  const std::string ending = std::filesystem::path(word).extension();
  if (ending.size() > 1 && std::isalpha(static_cast<unsigned char>(ending[1])) != 0) return false;
  const std::string start = plain_letters(word.substr(0, kLongestText)).text;
  const auto is_one_of = [&](std::size_t at, std::string_view letters) {
    return at < start.size() && letters.find(start[at]) != std::string_view::npos;
  };
  if (is_one_of(0, "d"))
    return is_one_of(1, "0123456789%{(") ||
           (is_one_of(1, "f") && !is_one_of(2, "abefghijlmnopqstuvwxyz"));
  return is_one_of(0, "0123456789(-+") || start.starts_with("min(") || start.starts_with("max(");
}

}  // namespace alea::notation
