#include "core/numbers.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <string>

#include "core/words.hpp"

namespace alea {
namespace {

bool groups_thousands(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::size_t point = text.find_first_not_of("0123456789,");
  if (text.find(',', point) != std::string_view::npos) return false;
  const Names groups = split(text.substr(0, point), ',');
  if (groups[0].empty() || groups[0].size() > 3 || groups[0][0] == '0') return false;
  for (std::size_t i = 1; i < groups.size(); ++i) {
    if (groups[i].size() != 3) return false;
  }
  return true;
}

// The text in the form that from_chars reads, or nothing if its commas are ambiguous.
std::string plain(std::string_view typed) {
  typed = trim(typed);
  if (typed.starts_with('+')) typed.remove_prefix(1);
  if (typed.empty()) return {};
  if (typed.find(',') != std::string_view::npos && !groups_thousands(typed)) return {};

  constexpr std::string_view kSuffixes = "kKmMbBgGtT";
  constexpr std::array kPowers = {3, 6, 9, 9, 12};
  const std::size_t suffix = kSuffixes.find(typed.back());
  const bool scaled = suffix != std::string_view::npos;
  std::string text(scaled ? trim(typed.substr(0, typed.size() - 1)) : typed);
  std::erase_if(text, [](char c) { return c == ',' || c == '_'; });
  return scaled ? text + "e" + std::to_string(kPowers[suffix / 2]) : text;
}

template <class Number>
std::optional<Number> read_all(const std::string& text) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

}  // namespace

std::optional<double> parse_real(std::string_view text) {
  const auto real = read_all<double>(plain(text));
  return real && std::isfinite(*real) ? real : std::nullopt;
}

bool point_may_group_thousands(std::string_view text) {
  std::string grouped(trim(text));
  if (grouped.starts_with('+')) grouped.erase(0, 1);
  if (grouped.find('.') == std::string::npos ||
      grouped.find_first_not_of("-.0123456789") != std::string::npos) {
    return false;
  }
  std::ranges::replace(grouped, '.', ',');
  return groups_thousands(grouped);
}

std::optional<std::int64_t> parse_whole(std::string_view text) {
  if (point_may_group_thousands(text)) return std::nullopt;
  if (const auto whole = read_all<std::int64_t>(plain(text))) return whole;
  const auto real = parse_real(text);
  return real ? to_whole(*real) : std::nullopt;
}

std::optional<std::int64_t> to_whole(double real) {
  if (!(std::abs(real) <= 0x1p53) || real != std::floor(real)) return std::nullopt;
  return static_cast<std::int64_t>(real);
}

}  // namespace alea
