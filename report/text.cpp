#include "alea/app/render/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace alea::app {
namespace {

constexpr std::size_t kPageWidth = 100;
constexpr std::size_t kNarrowest = 40;  // text is not wrapped into less than this
constexpr std::size_t kGap = 2;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

std::size_t width_of(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_character));
}

std::pair<double, const char*> scaled_count(double count) {
  constexpr std::array<const char*, 5> kSuffixes = {"", " k", " M", " G", " T"};
  std::size_t step = 0;
  for (; count >= 999.5 && step + 1 < kSuffixes.size(); ++step) count /= 1000;
  return {count, kSuffixes[step]};
}

std::string three_digits(double value) {
  return with_decimals(value, value >= 99.5 ? 0 : 2 - int{value >= 9.95});
}

}  // namespace

std::string plain_index(const std::string& index) {
  return index.starts_with('=') ? index.substr(1) : index;
}

std::string rounded_count(double count) {
  const auto [number, suffix] = scaled_count(count);
  return three_digits(number) + suffix;
}

std::string rough_count(double count) {
  if (count >= 1e15 || count < 1) return fmt::format("{:.2g}", count);
  const double step = std::pow(10, std::floor(std::log10(count)) - 1);
  count = std::round(count / step) * step;
  const auto [number, suffix] = scaled_count(count);
  return fmt::format("{:.3g}{}", number, suffix);
}

std::string rounded_duration(double seconds) {
  if (seconds < 0.1) return fmt::format("{:.0f} ms", std::ceil(1000 * seconds));
  if (seconds < 9.95) return fmt::format("{:.2g} s", seconds);
  if (seconds < 100) return fmt::format("{:.0f} s", seconds);
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  if (seconds < 172'800) return fmt::format("{:.1f} h", seconds / 3600);
  return fmt::format("{:.1f} days", seconds / 86'400);
}

int supported_decimals(double half_width) {
  const double place = std::floor(std::log10(half_width));
  return static_cast<int>(-place) + (half_width < 2.95 * std::pow(10, place) ? 1 : 0);
}

std::string with_decimals(double value, int decimals) {
  if (std::abs(value) < 0.5 * std::pow(10, -decimals)) value = 0;  // and not "-0.00"
  if (decimals >= 0) return fmt::format("{:.{}f}", value, decimals);
  const double step = std::pow(10, -decimals);
  return fmt::format("{:.0f}", std::round(value / step) * step);
}

std::string wrapped(std::string_view text, std::size_t indent) {
  const std::size_t room = std::max(kPageWidth - std::min(indent, kPageWidth), kNarrowest);
  std::string lines;
  std::size_t used = 0;
  for (const std::string& word : split(text, ' ')) {
    if (used > 0 && used + 1 + width_of(word) > room) {
      lines += "\n" + std::string(indent, ' ');
      used = 0;
    } else if (used > 0) {
      lines += ' ';
      ++used;
    }
    lines += word;
    used += width_of(word);
  }
  return lines;
}

std::string aligned(const std::vector<Names>& rows) {
  std::vector<std::size_t> widths;
  for (const Names& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size() && row.size() > 1; ++i) {
      widths[i] = std::max(widths[i], width_of(printable(row[i])));
    }
  }
  std::string text;
  for (const Names& row : rows) {
    std::string line;
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      line += cell + std::string(widths[i] + kGap - width_of(cell), ' ');
    }
    if (row.size() == 1) line = printable(row[0]);
    if (row.size() > 1) line += wrapped(printable(row.back()), width_of(line));
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

}  // namespace alea::app
