// The two ways to get a policy's choice: from a table or from a callback. Both give an address to
// prefetch.
#pragma once

#include <atomic>
#include <cstdint>

#include "games/yahtzee/policy.hpp"
#include "games/yahtzee/sim/scorer.hpp"
#include "sim/streams.hpp"

namespace alea::sim::yahtzee {

// The state of one game. `TurnCache` is what a player computes once per turn.
template <class TurnCache>
struct Position {
  TurnCache cache;
  Scorecard card;
  int hand;
};

// A player's `Stage` is what it computes once for all games with the same number of rolls left.
class TablePlayer {
 public:
  using TurnCache = const ChoiceTable::Cell*;
  using Stage = ChoiceTable::Field;

  explicit TablePlayer(ChoiceTable table) : table_(std::move(table)) {}

  Stage stage(int rolls_left) const { return table_.field(rolls_left); }
  TurnCache cache(const Scorecard& card) const { return table_.row(card); }
  static const void* address(Stage stage, const Position<TurnCache>& at) {
    return at.cache + stage.plane + at.hand;
  }
  static int choose(Stage stage, const Position<TurnCache>& at, const Scorer& /*scorer*/,
                    Rng& /*rng*/) {
    return stage.choice(at.cache, at.hand);
  }

 private:
  ChoiceTable table_;
};

// Caches the answers in one direct-mapped table that all threads share.
class CallbackPlayer {
 public:
  struct TurnCache {
    std::uint32_t for_keeps, for_boxes;
  };

  using Stage = int;

  explicit CallbackPlayer(CallbackPolicy policy)
      : policy_(std::move(policy)), slots_(policy_.is_random ? 1 : kSlots), answers_(slots_) {}

  static Stage stage(int rolls_left) { return rolls_left; }
  TurnCache cache(const Scorecard& card) const {
    return {policy_.keeps_see.key(card), policy_.boxes_see.key(card)};
  }
  std::uint64_t* address(Stage rolls_left, const Position<TurnCache>& at) const {
    return answers_.data() + (mix(key_of(rolls_left, at)) & (slots_ - 1));
  }

  int choose(Stage rolls_left, const Position<TurnCache>& at, const Scorer& scorer,
             Rng& rng) const {
    const auto ask = [&] {
      Situation situation = {at.hand, rolls_left, at.card, {}};
      if (rolls_left == 0 || policy_.keeps_see.open) {
        situation.points = scorer.all_points(at.hand, at.card.open);
      }
      return policy_.choose(situation, rng);
    };
    if (policy_.is_random) return ask();
    const std::uint64_t key = key_of(rolls_left, at);
    const std::atomic_ref slot(*address(rolls_left, at));
    const std::uint64_t known = slot.load(std::memory_order_relaxed);
    if (known / kSubsets == key) return static_cast<int>(known % kSubsets);
    const int choice = ask();
    slot.store((key * kSubsets) + choice, std::memory_order_relaxed);
    return choice;
  }

 private:
  static constexpr std::uint64_t kSlots = 1U << 24U;

  // Never 0, which marks an empty slot.
  static std::uint64_t key_of(int rolls_left, const Position<TurnCache>& at) {
    const std::uint64_t seen = rolls_left > 0 ? at.cache.for_keeps : at.cache.for_boxes;
    return (seen << 16U) + (rolls_left * kHands) + at.hand + 1;
  }

  CallbackPolicy policy_;
  std::uint64_t slots_;
  LargeArray<std::uint64_t> answers_;
};

}  // namespace alea::sim::yahtzee
