#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/parts.hpp"
#include "report/wording.hpp"

namespace alea {
namespace {

constexpr std::size_t kMostBarsShown = 100;
constexpr std::size_t kBarsOfALongList = 50;
constexpr double kTailNotShown = 0.00005;
constexpr int kLongestBar = 40;

double chance_in(const MetricResult& row) {
  if (row.exact) return row.exact->value;
  return row.estimate ? row.estimate->value : 0;
}

// What is not certain is never rounded to 0% or 100%.
std::string percent_text(const MetricResult& row) {
  const double percent = 100 * chance_in(row);
  if (percent == 0 || percent > 100 - 1e-12) return fmt::format("{:.0f}%", percent);
  if (percent > 99.995) return ">99.99%";
  return percent < 0.1 ? fmt::format("{:.2g}%", percent) : fmt::format("{:.2f}%", percent);
}

std::string simulated_text(const MetricResult& row) {
  if (!row.estimate) return {};
  validate::Estimate percent = *row.estimate;
  for (double* part : {&percent.value, &percent.low, &percent.high, &percent.standard_error})
    *part *= 100;
  return estimate_text(percent);
}

std::string bar_of(double share) {
  constexpr std::array kEighths = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const long eighths = std::lround(share * kLongestBar * 8);
  std::string bar;
  for (long whole = 0; whole < eighths / 8; ++whole) bar += "█";
  return bar + kEighths[eighths % 8];
}

}  // namespace

Blocks bars_table(std::span<const MetricResult> exactly, std::span<const MetricResult> at_least,
                  std::span<const MetricResult> at_most, bool all_rows) {
  std::size_t first = 0;
  std::size_t end = exactly.size();
  if (!all_rows && end > kBarsOfALongList) {
    while (chance_in(at_most[first]) < kTailNotShown) ++first;
    while (chance_in(at_least[end - 1]) < kTailNotShown) --end;
  }
  const std::size_t stride = all_rows || end - first <= kMostBarsShown
                                 ? 1
                                 : (end - first + kBarsOfALongList - 1) / kBarsOfALongList;

  const std::string& name = exactly[0].metric.name;
  const bool is_simulated = exactly[0].estimate.has_value();
  std::vector<Names> rows = {{"  " + name, "exactly", "at least", "at most"}};
  if (is_simulated) rows[0].emplace_back("simulated, in %");
  rows[0].emplace_back();
  const double highest = chance_in(*std::ranges::max_element(exactly, {}, chance_in));
  for (std::size_t i = first; i < end; i += stride) {
    Names& cells = rows.emplace_back(Names{"  " + plain_index(exactly[i].metric.index),
                                           percent_text(exactly[i]), percent_text(at_least[i]),
                                           percent_text(at_most[i])});
    if (is_simulated) cells.push_back(simulated_text(exactly[i]));
    cells.push_back(bar_of(chance_in(exactly[i]) / highest));
  }
  if (const std::size_t hidden = exactly.size() + 1 - rows.size(); hidden > 0) {
    rows.push_back({fmt::format("  ... and {} more {} (--all shows them)", with_commas(hidden),
                                stride > 1 ? "between and beyond these" : "in the tails")});
  }
  return paragraph(fmt::format("The distribution of {}, {}", name,
                               exactly[0].exact ? "exact" : "simulated"),
                   Block::Kind::heading) +
         table_of(rows);
}

}  // namespace alea
