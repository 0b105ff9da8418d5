#include "core/value_counts.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace alea {

ValueCounts::ValueCounts(std::size_t most_bins, int bits) : most_bins_(most_bins), bits_(bits) {
  constexpr std::size_t kFirstSlots = 16;
  if (most_bins > 0) rebuild(kFirstSlots);
}

std::int64_t ValueCounts::width_at(std::int64_t value) const {
  const auto bits = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(std::abs(value))));
  return std::int64_t{1} << std::max(0, bits - bits_);
}

std::int64_t ValueCounts::truncated(std::int64_t value) const {
  const std::int64_t size = std::abs(value) & -width_at(value);
  return value < 0 ? -size : size;
}

ValueCounts::Bin ValueCounts::bin_of(std::int64_t value) const {
  const std::int64_t key = truncated(value);
  const std::int64_t rest = width_at(value) - 1;
  return key < 0 ? Bin{key - rest, key, 0} : Bin{key, key + rest, 0};
}

void ValueCounts::add_new(Slot& slot, std::int64_t key, std::uint64_t times) {
  if (times == 0) return;
  slot = {key, times};
  if (2 * ++used_ > slots_.size()) rebuild(2 * slots_.size());
  while (used_ > most_bins_ && bits_ > 1) {
    --bits_;
    rebuild(slots_.size());
  }
}

void ValueCounts::rebuild(std::size_t slots) {
  used_ = 0;
  shift_ = 64 - std::countr_zero(slots);
  for (const Slot& old : std::exchange(slots_, std::vector<Slot>(slots))) {
    if (old.count == 0) continue;
    const std::int64_t key = truncated(old.key);
    Slot& slot = slot_of(key);
    used_ += slot.count == 0 ? 1 : 0;
    slot = {key, slot.count + old.count};
  }
}

// The other's slots are in the order of their hashes, which would crowd a smaller table.
ValueCounts& ValueCounts::operator+=(const ValueCounts& other) {
  if (other.bits_ < bits_ || other.slots_.size() > slots_.size()) {
    bits_ = std::min(bits_, other.bits_);
    rebuild(std::max(slots_.size(), other.slots_.size()));
  }
  for (const Slot& slot : other.slots_) {
    if (slot.count > 0) add(slot.key, slot.count);
  }
  return *this;
}

std::vector<ValueCounts::Bin> ValueCounts::bins() const {
  std::vector<Bin> all;
  all.reserve(used_);
  for (const Slot& slot : slots_) {
    if (slot.count > 0) all.emplace_back(bin_of(slot.key)).count = slot.count;
  }
  std::ranges::sort(all, {}, &Bin::least);
  return all;
}

}  // namespace alea
