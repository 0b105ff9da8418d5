#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/table.hpp"

namespace alea::sim {
namespace {

constexpr std::size_t kSampledTogether = 16;
constexpr std::uint32_t kLongestSampled = 4000;

// The numbers of steps in some games. Long ones are cut short, and fewer are played.
std::vector<std::uint32_t> sample_lengths(const Rows& rows) {
  constexpr std::size_t kMostSampled = 256;
  constexpr std::uint64_t kEnoughDraws = 20'000;
  std::vector<std::uint32_t> offsets(rows.widths.size());
  std::exclusive_scan(rows.widths.begin(), rows.widths.end(), offsets.begin(), 0U);
  std::uint64_t draws = 0;
  const auto any_below = [&](std::size_t count) { return mix(++draws * kGolden) % count; };
  std::vector<std::uint32_t> lengths;
  while (lengths.size() % kSampledTogether != 0 ||
         (lengths.size() < kMostSampled && draws < kEnoughDraws)) {
    std::uint32_t steps = 0;
    std::uint32_t ticks = 0;
    for (Transition at{}; at.to != Transition::To::ending && steps < kLongestSampled &&
                          (rows.clock == 0 || ticks < rows.clock);
         ++steps) {
      at = rows.transitions[offsets[at.next] + any_below(rows.widths[at.next])];
      while (at.to == Transition::To::mix)
        at = rows.mixes[at.next][any_below(rows.mixes[at.next].size())];
      ticks += at.ticks ? 1 : 0;
    }
    lengths.push_back(steps);
  }
  return lengths;
}

// Without refills, a vector takes as long as its longest game.
double mean_of_longest(const std::vector<std::uint32_t>& lengths) {
  double sum = 0;
  for (auto group = lengths.begin(); group != lengths.end(); group += kSampledTogether)
    sum += *std::max_element(group, group + kSampledTogether);
  return sum * kSampledTogether / static_cast<double>(lengths.size());
}

}  // namespace

Schedule schedule_for(const Rows& rows) {
  // Measured costs for each lane, in steps: of looking for ended games, and of replacing one.
  const double looking =
      rows.events.size() > 1 ? 2 + (static_cast<double>(rows.events.size()) / 4) : 1;
  constexpr double kReplacing = 10;

  std::vector<std::uint32_t> lengths = sample_lengths(rows);
  const double mean =
      std::accumulate(lengths.begin(), lengths.end(), 0.0) / static_cast<double>(lengths.size());
  const double steps_in_word = Draw(rows.draw_width).steps;
  const double words = std::max(1.0, std::round(std::sqrt(2 * looking * mean) / steps_in_word));
  const double interval = words * steps_in_word;
  const double refilled = ((mean + (interval / 2)) * (1 + (looking / interval))) + kReplacing;
  const bool pays = rows.points.size() == 1 && refilled < mean_of_longest(lengths);

  std::ranges::sort(lengths);
  const std::uint32_t usual = lengths[lengths.size() * 3 / 4];
  return {.steps_before_ends = (rows.clock > 0 ? std::min(usual, rows.clock) : usual) - 1,
          .runs_out_clock = rows.clock > 0 && usual >= std::min(rows.clock, kLongestSampled),
          .words_between_refills = pays ? static_cast<std::uint32_t>(words) : 0};
}

}  // namespace alea::sim
