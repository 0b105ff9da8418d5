#include "io/counts/headings.hpp"

#include <algorithm>
#include <initializer_list>

#include "core/numbers.hpp"
#include "core/words.hpp"

namespace alea {
namespace {

using Spellings = std::initializer_list<std::string_view>;

bool is_spelt(std::string_view word, Spellings spellings) {
  return std::ranges::any_of(spellings, [&](auto each) { return same_name(word, each); });
}

std::optional<std::string> after_prefix(std::string_view heading, Spellings prefixes) {
  for (const std::string_view prefix : prefixes) {
    if (same_name(heading.substr(0, prefix.size()), prefix))
      return std::string(heading.substr(prefix.size()));
  }
  return std::nullopt;
}

}  // namespace

bool heads_counts(const std::string& heading) {
  if (const auto summed = after_prefix(heading, {"sum of ", "sum - "}))
    return heads_counts(*summed);
  return counted_field(heading) ||
         is_spelt(heading, {"count", "counts", "freq", "frequency", "n", "size", "0", "times",
                            "occurrences", "observed", "tally", "games", "total"});
}

bool heads_proportions(const std::string& heading) {
  return heading.find('%') != std::string::npos ||
         is_spelt(heading, {"proportion", "prop", "percent", "percentage", "pct", "probability",
                            "prob", "p", "share", "fraction"});
}

// The pivot-table headings of Excel, LibreOffice and Google Sheets.
std::optional<std::string> counted_field(const std::string& heading) {
  return after_prefix(heading, {"count of ", "count - ", "counta of "});
}

bool heads_game_numbers(const std::string& heading) {
  return is_spelt(heading, {"game", "game_id", "game id", "game_no", "game no", "game_number",
                            "game number", "game #", "trial", "id", "no", "no.", "#"});
}

bool heads_row_labels(const std::string& heading) {
  return is_spelt(heading, {"", "index", "Unnamed: 0"});
}

bool is_placeholder(const std::string& heading) {
  return heads_row_labels(heading) ||
         is_spelt(heading, {"Var1", "V1", "x", "0", "Row Labels", "value", "outcome", "result"});
}

bool labels_total(const std::string& label) {
  return is_spelt(label, {"games", "total", "Grand Total", "Total Result", "Sum", "All"});
}

bool labels_missing(const std::string& label) {
  return is_spelt(label, {"", "(blank)", "(empty)", "NA", "<NA>", "NaN"});
}

bool is_proportion(std::string cell) {
  if (cell.ends_with('%')) return true;
  if (parse_whole(cell) || point_may_group_thousands(cell)) return false;
  std::ranges::replace(cell, ',', '.');
  const double number = parse_real(cell).value_or(0);
  return number > 0 && !to_whole(number);
}

std::optional<bool> truth_of(const std::string& label) {
  if (is_spelt(label, {"true", "yes"}) || parse_whole(label) == 1) return true;
  if (is_spelt(label, {"false", "no"}) || parse_whole(label) == 0) return false;
  return std::nullopt;
}

}  // namespace alea
