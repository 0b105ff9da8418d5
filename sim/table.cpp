#include "sim/table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/digest.hpp"

namespace alea::sim {
namespace {

using To = Transition::To;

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

// Returns where each list starts.
std::vector<std::uint32_t> add_points(std::span<const TrackedPoints> lists,
                                      std::vector<TablePoint>& points) {
  std::vector<std::uint32_t> firsts;
  for (const TrackedPoints& list : lists) {
    firsts.push_back(static_cast<std::uint32_t>(points.size()));
    for (const SeriesPoint& point : list) points.push_back({point, false});
    if (list.empty()) points.emplace_back();
    points.back().is_last = true;
  }
  return firsts;
}

}  // namespace

std::uint32_t MixNumbers::number(Mix mix, std::vector<Mix>& mixes) {
  const std::uint64_t hash = Digest().add_all(mix).value();
  for (auto [known, end] = by_hash_.equal_range(hash); known != end; ++known) {
    if (mixes[known->second] == mix) return known->second;
  }
  mixes.push_back(std::move(mix));
  return by_hash_.emplace(hash, mixes.size() - 1)->second;
}

std::optional<Table> pack(Rows rows) {
  // By state, then by mix, and then the table's size.
  std::vector<std::uint32_t> offsets = {static_cast<std::uint32_t>(rows.endings.size())};
  for (const std::uint32_t width : rows.widths)
    offsets.push_back(offsets.back() + width + (rows.clock > 0 ? 1 : 0));
  const std::size_t states = rows.widths.size();
  const Schedule schedule = schedule_for(rows);
  for (const Mix& mix : rows.mixes)
    offsets.push_back(offsets.back() + rows.widths.emplace_back(mix.size()));

  const int offset_bits = bits_for(offsets.back());
  const int width_bits = bits_for(std::ranges::max(rows.widths));
  const int tick_bits = rows.clock > 0 ? 1 : 0;
  const int mix_bits = rows.mixes.empty() ? 0 : 1;
  const int event_bits = bits_for(rows.events.size() - 1);
  const int other_bits = width_bits + tick_bits + mix_bits + event_bits;
  if (other_bits > kEntryBits) return std::nullopt;
  const bool wide = offset_bits + other_bits > kEntryBits;

  Table table{.draw = Draw(rows.draw_width), .clock = rows.clock, .schedule = schedule};
  int used = 0;
  table.offset = next_field(used, wide ? 0 : offset_bits);
  table.tick = next_field(used, tick_bits);
  table.mix = next_field(used, mix_bits);
  table.event = next_field(used, event_bits);
  used = kEntryBits - width_bits;
  table.width = next_field(used, width_bits);

  const std::vector<std::uint32_t> first_points = add_points(rows.points, table.points);
  const auto append = [&](const Transition& step) {
    const bool ends = step.to == To::ending;
    const std::size_t row = step.next + (step.to == To::mix ? states : 0);
    const std::uint32_t offset = ends ? step.next : offsets[row];
    table.entries.push_back(
        in_field(table.offset, offset) | in_field(table.width, ends ? 0 : rows.widths[row]) |
        in_field(table.tick, step.ticks ? 1 : 0) | in_field(table.mix, step.to == To::mix ? 1 : 0) |
        in_field(table.event, step.event));
    if (wide) table.wide_offsets.push_back(offset);
    if (rows.points.size() > 1) table.first_points.push_back(first_points[step.points]);
  };
  table.entries.reserve(offsets.back() + 1);
  for (std::uint32_t ending = 0; ending < rows.endings.size(); ++ending)
    append({.next = ending, .to = To::ending});
  auto transition = rows.transitions.begin();
  for (std::size_t state = 0; state < states; ++state) {
    for (std::uint32_t i = 0; i < rows.widths[state]; ++i) append(*transition++);
    if (rows.clock > 0) append({.next = rows.timed_endings[state], .to = To::ending});
  }
  for (const Mix& mix : rows.mixes) std::ranges::for_each(mix, append);
  append({.next = 0, .to = To::state});
  table.events = std::move(rows.events);
  table.endings = std::move(rows.endings);
  return table;
}

}  // namespace alea::sim
