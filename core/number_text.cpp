#include "core/number_text.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace alea {
namespace {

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

std::string power_of_ten_above(double number) {
  return fmt::format("1e{}", std::floor(std::log10(number)) + 1);
}

}  // namespace alea
