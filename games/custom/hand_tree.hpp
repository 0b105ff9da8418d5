// The hands that several dice or cards can make. Their order does not matter, so a step is replayed
// only for each full hand, and chance nodes build it up one die or card at a time.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/weights.hpp"

namespace alea {

// Hands are numbered from the smallest up, so the full ones come last.
struct HandTree {
  // Nothing if it would be too large. `runs` has the first face of each run of equal faces.
  static std::optional<HandTree> of_dice(int count, int sides, std::span<const int> runs);
  static std::optional<HandTree> of_cards(int count, std::span<const double> deck);

  std::size_t partial_hands() const { return first_larger.size() - 1; }
  std::size_t full_hands() const { return items.size() / size; }
  std::span<const int> full_hand(std::size_t i) const {
    return std::span(items).subspan(i * size, size);
  }
  // By face, or by card that is left.
  std::span<const std::uint32_t> larger_than(std::size_t hand) const {
    return std::span(larger).subspan(first_larger[hand],
                                     first_larger[hand + 1] - first_larger[hand]);
  }

  int size;
  std::vector<int> items;  // of the full hands: faces from 1, or cards from 0
  std::vector<std::uint32_t> larger;
  std::vector<std::size_t> first_larger = {0};
  std::vector<Weights> decks;  // what is left after each partial hand; empty for dice
};

}  // namespace alea
