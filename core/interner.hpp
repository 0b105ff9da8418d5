#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <functional>
#include <map>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "core/measures.hpp"

namespace alea {

// Numbers a game's distinct states 0, 1, 2, ... in order of discovery. Each is stored once; a map
// plus a list would store it twice and allocate a node for it.
template <class State>
class Interner {
  static_assert(std::has_unique_object_representations_v<State>,
                "states are compared as bytes, so they may hold no padding");

 public:
  std::uint32_t number(const State& state) {
    std::uint32_t& slot = slot_of(state);
    if (slot != kFree) return slot;
    const auto fresh = slot = static_cast<std::uint32_t>(states_.size());
    states_.push_back(state);
    if (2 * states_.size() > slots_.size()) grow();
    return fresh;
  }

  std::size_t size() const { return states_.size(); }
  const State& operator[](std::size_t number) const { return states_[number]; }

 private:
  static constexpr std::uint32_t kFree = ~0U;

  std::uint32_t& slot_of(const State& state) {
    const std::string_view bytes(reinterpret_cast<const char*>(&state), sizeof state);
    for (std::size_t at = std::hash<std::string_view>{}(bytes);; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      if (slot == kFree || std::memcmp(&states_[slot], &state, sizeof state) == 0) return slot;
    }
  }

  void grow() {
    slots_.assign(2 * slots_.size(), kFree);
    for (std::uint32_t i = 0; i < states_.size(); ++i) slot_of(states_[i]) = i;
  }

  std::vector<State> states_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64, kFree);
};

// The same for tuples of integers, whose length is known only at run time.
class TupleNumbers {
 public:
  explicit TupleNumbers(std::size_t length) : length_(length) {}

  std::uint32_t number(std::span<const std::int64_t> tuple) {
    std::uint32_t& slot = slot_of(tuple);
    if (slot != kFree) return slot;
    const std::uint32_t fresh = slot = size_++;
    values_.insert(values_.end(), tuple.begin(), tuple.end());
    if (2 * std::size_t{size_} > slots_.size()) grow();
    return fresh;
  }

  std::size_t size() const { return size_; }
  // It lasts until the next tuple is added.
  std::span<const std::int64_t> operator[](std::size_t number) const {
    return std::span(values_).subspan(number * length_, length_);
  }

 private:
  static constexpr std::uint32_t kFree = ~0U;

  std::uint32_t& slot_of(std::span<const std::int64_t> tuple) {
    std::uint64_t hash = 0;
    for (const std::int64_t value : tuple)
      hash = (std::rotl(hash, 23) + static_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15;
    for (std::size_t at = hash >> 32U;; ++at) {
      std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
      // With a predicate the loop is inlined, where memcmp would be called.
      if (slot == kFree ||
          std::equal(tuple.begin(), tuple.end(), (*this)[slot].begin(), std::equal_to()))
        return slot;
    }
  }

  void grow() {
    slots_.assign(2 * slots_.size(), kFree);
    for (std::uint32_t i = 0; i < size_; ++i) slot_of((*this)[i]) = i;
  }

  std::size_t length_;
  std::uint32_t size_ = 0;
  std::vector<std::int64_t> values_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64, kFree);
};

// Interns records, so that each distinct one is in a list once.
class RecordNumbers {
 public:
  RecordNumbers() = default;
  // For a list that starts with this record.
  explicit RecordNumbers(const Record& first) : numbers_{{first, 0}} {}

  // The record's index in the list, to which it is added if it is new.
  std::uint32_t place(const Record& record, std::vector<Record>& list) {
    const auto [found, is_new] = numbers_.try_emplace(record, list.size());
    if (is_new) list.push_back(record);
    return found->second;
  }

 private:
  std::map<Record, std::uint32_t> numbers_;
};

}  // namespace alea
