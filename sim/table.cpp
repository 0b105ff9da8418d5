#include "sim/table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

namespace alea::sim {
namespace {

constexpr int kEntryBits = 32;

int bits_for(std::size_t largest) { return static_cast<int>(std::bit_width(largest)); }

// Takes the next bits of an entry.
Field next_field(int& used, int bits) {
  if (bits == 0) return {};
  const Field field{used, (1U << bits) - 1};
  used += bits;
  return field;
}

std::uint32_t in_field(const Field& field, std::uint32_t value) {
  return (value & field.mask) << field.shift;
}

// A little less than most games take, from a small sample. It affects speed only.
std::uint32_t steps_before_ends(const Rows& rows, std::span<const std::uint32_t> offsets) {
  constexpr std::size_t kGames = 64;
  constexpr std::uint32_t kMostSteps = 1000;
  if (rows.clock > 0) return rows.clock - 1;
  std::array<std::uint32_t, kGames> lengths{};
  std::uint64_t draws = 0;
  for (std::uint32_t& steps : lengths) {
    for (Transition at{}; !at.ends && steps < kMostSteps; ++steps)
      at = rows.transitions[offsets[at.next] - offsets[0] + (mix(++draws * kGolden) % rows.widths[at.next])];
  }
  std::ranges::sort(lengths);
  return lengths[kGames * 3 / 4] - 1;
}

}  // namespace

std::optional<Table> pack(Rows rows) {
  // By state, and then the table's size.
  std::vector<std::uint32_t> offsets = {static_cast<std::uint32_t>(rows.endings.size())};
  for (const std::uint32_t width : rows.widths)
    offsets.push_back(offsets.back() + width + (rows.clock > 0 ? 1 : 0));

  const int offset_bits = bits_for(offsets.back());
  const int width_bits = bits_for(std::ranges::max(rows.widths));
  const int tick_bits = rows.clock > 0 ? 1 : 0;
  const int event_bits = bits_for(rows.events.size() - 1);
  const int other_bits = width_bits + tick_bits + event_bits;
  if (other_bits > kEntryBits) return std::nullopt;
  const bool wide = offset_bits + other_bits > kEntryBits;

  Table table{.draw = Draw(rows.draw_width), .clock = rows.clock};
  table.steps_before_ends = steps_before_ends(rows, offsets);
  int used = 0;
  table.offset = next_field(used, wide ? 0 : offset_bits);
  table.tick = next_field(used, tick_bits);
  table.event = next_field(used, event_bits);
  used = kEntryBits - width_bits;
  table.width = next_field(used, width_bits);

  const auto append = [&](const Transition& to) {
    const std::uint32_t offset = to.ends ? to.next : offsets[to.next];
    table.entries.push_back(
        in_field(table.offset, offset) | in_field(table.width, to.ends ? 0 : rows.widths[to.next]) |
        in_field(table.tick, to.ticks ? 1 : 0) | in_field(table.event, to.event));
    if (wide) table.wide_offsets.push_back(offset);
  };
  table.entries.reserve(offsets.back());
  for (std::uint32_t ending = 0; ending < rows.endings.size(); ++ending)
    append({.next = ending, .ends = true});
  auto transition = rows.transitions.begin();
  for (std::size_t state = 0; state < rows.widths.size(); ++state) {
    for (std::uint32_t i = 0; i < rows.widths[state]; ++i) append(*transition++);
    if (rows.clock > 0) append({.next = rows.timed_endings[state], .ends = true});
  }
  table.start = in_field(table.offset, offsets[0]) | in_field(table.width, rows.widths[0]);
  table.events = std::move(rows.events);
  table.endings = std::move(rows.endings);
  return table;
}

}  // namespace alea::sim
