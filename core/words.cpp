#include "core/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <numeric>

namespace alea {
namespace {

constexpr std::size_t kLongestQuote = 60;

char folded(char letter) {
  if (letter == '_') return '-';
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    const std::vector<std::size_t> two_above = above;
    above = row;
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = above[j - 1] + (folded(a[i - 1]) == folded(b[j - 1]) ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replace});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) row[j] = std::min(row[j], two_above[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

bool same_name(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, folded, folded);
}

bool is_plain_name(std::string_view name) {
  const auto is_allowed = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '-' || letter > 127;
  };
  return !name.empty() && std::ranges::all_of(name, is_allowed);
}

std::string letters_of(std::string_view name) {
  std::string letters;
  for (const char character : name) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte > 127 || std::isalnum(byte) != 0) letters += static_cast<char>(std::tolower(byte));
  }
  return letters;
}

std::optional<std::size_t> find_name(std::string_view name, const Names& known) {
  for (std::size_t i = 0; i < known.size(); ++i) {
    if (same_name(name, known[i])) return i;
  }
  return std::nullopt;
}

std::optional<std::string> nearest_name(std::string_view name, const Names& known) {
  name = name.substr(0, kLongestQuote);
  std::optional<std::string> nearest;
  std::size_t fewest = (name.size() / 2) + 1;
  for (const std::string& candidate : known) {
    // A mistyped first word still finds a long name: "chek" for "checkpoint-file".
    const std::string_view first_word =
        std::string_view(candidate).substr(0, candidate.find_first_of("-_["));
    const std::size_t edits =
        std::min(edit_distance(name, candidate), edit_distance(name, first_word) + 1);
    if (edits < fewest) {
      fewest = edits;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string unknown_name(std::string_view what, std::string_view name, const Names& known,
                         const std::optional<Names>& shown) {
  const Names& listed = shown ? *shown : known;
  const auto nearest = nearest_name(name, known);
  return fmt::format("unknown {} {}{} Allowed: {}", what, in_quotes(name),
                     nearest ? fmt::format("; did you mean '{}'?", *nearest) : ".",
                     listed.empty() ? "none" : join(listed));
}

std::string join(const Names& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string join_last(Names parts, std::string_view conjunction) {
  if (parts.size() < 2) return join(parts);
  const std::string last = parts.back();
  parts.pop_back();
  return fmt::format("{} {} {}", join(parts), conjunction, last);
}

Names split(std::string_view text, char separator) {
  Names parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.emplace_back(text);
  return parts;
}

std::string unindexed(std::string_view name) { return std::string(name.substr(0, name.find('['))); }

std::optional<Indexed> split_index(std::string_view text) {
  const std::size_t open = text.rfind('[');
  if (open == std::string_view::npos || !text.ends_with(']')) return std::nullopt;
  return Indexed{std::string(text.substr(0, open)),
                 std::string(text.substr(open + 1, text.size() - open - 2))};
}

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

std::string printable(std::string_view text) {
  std::string shown;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto code = static_cast<unsigned char>(text[i]);
    // U+0080 to U+009F are controls too.
    const bool wide_control = code == 0xC2 && i + 1 < text.size() &&
                              (static_cast<unsigned char>(text[i + 1]) & 0xE0U) == 0x80U;
    if (wide_control) code = static_cast<unsigned char>(text[++i]);
    if (wide_control || code < 0x20 || code == 0x7F) {
      shown += fmt::format("\\x{:02x}", code);
    } else {
      shown += text[i];
    }
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  if (text.size() <= kLongestQuote) return fmt::format("'{}'", text);
  std::size_t end = kLongestQuote;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) --end;
  return fmt::format("'{}...'", text.substr(0, end));
}

std::string with_commas(std::uint64_t number) {
  return fmt::format("{}", fmt::group_digits(number));
}

std::string counted(std::uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(number), noun, number == 1 ? "" : "s");
}

}  // namespace alea
