// How often each value has come up, in bounded memory.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace alea {

// While there are too many distinct values, all of them lose their lowest significant bit. What is
// left depends only on the values, and not on the order in which they were added or merged.
class ValueCounts {
 public:
  // `count` games had values from `least` to `most`.
  struct Bin {
    std::int64_t middle() const { return least + ((most - least) / 2); }
    bool operator==(const Bin&) const = default;

    std::int64_t least, most;
    std::uint64_t count;
  };

  static constexpr int kAllBits = 63;

  ValueCounts() = default;
  explicit ValueCounts(std::size_t most_bins, int bits = kAllBits);

  std::size_t most_bins() const { return most_bins_; }
  int bits() const { return bits_; }  // the significant bits that are kept

  void add(std::int64_t value, std::uint64_t times = 1) {
    const std::int64_t key = bits_ == kAllBits ? value : truncated(value);
    Slot& slot = slot_of(key);
    if (slot.count == 0) return add_new(slot, key, times);
    slot.count += times;
  }
  ValueCounts& operator+=(const ValueCounts& other);

  // In ascending order.
  std::vector<Bin> bins() const;
  Bin bin_of(std::int64_t value) const;

  bool operator==(const ValueCounts& other) const {
    return most_bins_ == other.most_bins_ && bits_ == other.bits_ && bins() == other.bins();
  }

 private:
  struct Slot {
    std::int64_t key = 0;
    std::uint64_t count = 0;
  };

  Slot& slot_of(std::int64_t key) {
    constexpr std::uint64_t kOddFactor = 0x9E3779B97F4A7C15;
    for (std::size_t at = (static_cast<std::uint64_t>(key) * kOddFactor) >> shift_;; ++at) {
      Slot& slot = slots_[at & (slots_.size() - 1)];
      if (slot.key == key || slot.count == 0) return slot;
    }
  }

  std::int64_t width_at(std::int64_t value) const;
  std::int64_t truncated(std::int64_t value) const;
  void add_new(Slot& slot, std::int64_t key, std::uint64_t times);
  void rebuild(std::size_t slots);

  std::size_t most_bins_ = 0;
  int bits_ = kAllBits;
  std::size_t used_ = 0;
  unsigned shift_ = 0;
  std::vector<Slot> slots_;
};

}  // namespace alea
