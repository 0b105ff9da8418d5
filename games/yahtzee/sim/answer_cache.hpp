// The choices that a script has made, shared by all threads.
#pragma once

#include <atomic>
#include <cstdint>

#include "core/large_array.hpp"
#include "games/yahtzee/policy.hpp"
#include "sim/streams.hpp"

namespace alea::sim::yahtzee {

// A script that cannot see the upper total has few enough situations for a byte each, and those
// that it meets stay near the processor. Any other has a direct-mapped hash table.
class AnswerCache {
 public:
  static constexpr int kUnknown = -1;

  AnswerCache(bool sees_upper, std::uint64_t rolls)
      : is_dense_(!sees_upper && rolls <= kMostDenseRolls),
        bytes_(is_dense_ ? rolls << kStageShift : 1),
        slots_(is_dense_ ? 1 : kSlots) {}

  // `card` is a key of alea::yahtzee::Visibility.
  static std::uint64_t key_of(std::uint32_t card, int hand) {
    return (std::uint64_t{card} << 8U) + hand;
  }

  const void* address(std::uint64_t key, int rolls_left) const {
    if (is_dense_) return byte_for(key, rolls_left);
    return slot_for(tag_of(key, rolls_left));
  }

  int find(std::uint64_t key, int rolls_left) const {
    if (is_dense_) return std::atomic_ref(*byte_for(key, rolls_left)).load(kRelaxed) - 1;
    const std::uint64_t tag = tag_of(key, rolls_left);
    const std::uint64_t known = std::atomic_ref(*slot_for(tag)).load(kRelaxed);
    return known / kChoices == tag ? static_cast<int>(known % kChoices) : kUnknown;
  }

  void add(std::uint64_t key, int rolls_left, int choice) const {
    if (is_dense_)
      return std::atomic_ref(*byte_for(key, rolls_left))
          .store(static_cast<std::uint8_t>(choice + 1), kRelaxed);
    const std::uint64_t tag = tag_of(key, rolls_left);
    std::atomic_ref(*slot_for(tag)).store((tag * kChoices) + choice, kRelaxed);
  }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;
  static constexpr std::uint64_t kChoices = alea::yahtzee::kSubsets;
  static constexpr unsigned kStageShift = alea::yahtzee::kMostBoxes + 1 + 8;
  static constexpr std::uint64_t kMostDenseRolls = 8;
  static constexpr std::uint64_t kSlots = 1U << 24U;

  // Never 0, which marks an empty slot.
  static std::uint64_t tag_of(std::uint64_t key, int rolls_left) {
    return (key << 8U) + rolls_left + 1;
  }

  std::uint8_t* byte_for(std::uint64_t key, std::uint64_t rolls_left) const {
    return bytes_.data() + (rolls_left << kStageShift) + key;
  }
  std::uint64_t* slot_for(std::uint64_t tag) const { return slots_.data() + (mix(tag) % kSlots); }

  bool is_dense_;
  LargeArray<std::uint8_t> bytes_;
  LargeArray<std::uint64_t> slots_;
};

}  // namespace alea::sim::yahtzee
