// Names as people type them, and the small pieces that messages are made of.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace alea {

using Names = std::vector<std::string>;

// Names match in any letter case, and `_` matches `-`.
bool same_name(std::string_view a, std::string_view b);

// Whether it has only letters, digits, _ and -.
bool is_plain_name(std::string_view name);

// "stjamesplace" for "St. James Place".
std::string letters_of(std::string_view name);

std::optional<std::size_t> find_name(std::string_view name, const Names& known);

// The known name that `name` is most likely a typo for, if any is close.
std::optional<std::string> nearest_name(std::string_view name, const Names& known);

// "unknown rule 'ronds'; did you mean 'rounds'? Allowed: dice, sides, rounds"
// `shown` is a shorter way to list them.
std::string unknown_name(std::string_view what, std::string_view name, const Names& known,
                         const std::optional<Names>& shown = std::nullopt);

template <class Named>
Names names_of(const std::vector<Named>& items) {
  Names names;
  names.reserve(items.size());
  for (const Named& item : items) names.push_back(item.name);
  return names;
}

std::string join(const Names& parts, std::string_view separator = ", ");

// "a, b or c"
std::string join_last(Names parts, std::string_view conjunction);

Names split(std::string_view text, char separator);

// "share" for "share[24]", and for "share".
std::string unindexed(std::string_view name);

// "share[24]" in its parts, split at the last bracket. Nothing if it ends in no index.
struct Indexed {
  std::string name;
  std::string index;
};
std::optional<Indexed> split_index(std::string_view text);

std::string_view trim(std::string_view text);

// The text with its control characters spelled out, so that a terminal only displays it.
std::string printable(std::string_view text);

// 'text', cut short if it is long.
std::string in_quotes(std::string_view text);

// "1,234,567"
std::string with_commas(std::uint64_t number);

// "1 roll", "2 rolls"
std::string counted(std::uint64_t number, std::string_view noun);

}  // namespace alea
