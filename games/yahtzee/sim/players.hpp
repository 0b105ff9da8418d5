// The two ways of finding a strategy's choice. Each can fetch it from memory ahead of time.
#pragma once

#include <atomic>
#include <cstdint>

#include "alea/model/games/yahtzee/policy.hpp"
#include "alea/sim/games/yahtzee/scorer.hpp"
#include "alea/sim/streams.hpp"

namespace alea::sim::yahtzee {

// Where one game stands. A player's `Note` is what it works out once in a turn.
template <class Note>
struct Position {
  Note note;
  Scorecard card;
  int hand;
};

// A player's `When` is what it works out once for all the games with some number of rolls left.
class TablePlayer {
 public:
  using Note = const ChoiceTable::Cell*;
  using When = ChoiceTable::Field;

  explicit TablePlayer(ChoiceTable table) : table_(std::move(table)) {}

  When when(int rolls_left) const { return table_.field(rolls_left); }
  Note note(const Scorecard& card) const { return table_.row(card); }
  static const void* address(When when, const Position<Note>& at) {
    return at.note + when.plane + at.hand;
  }
  static int choose(When when, const Position<Note>& at, const Scorer& /*scorer*/, Luck& /*luck*/) {
    return when.choice(at.note, at.hand);
  }

 private:
  ChoiceTable table_;
};

// Remembers the answers in one cache for all threads, where a newer one pushes an older one out.
class AskingPlayer {
 public:
  struct Note {
    std::uint32_t for_keeps, for_boxes;
  };

  using When = int;

  explicit AskingPlayer(AskedPolicy policy)
      : policy_(std::move(policy)), slots_(policy_.is_random ? 1 : kSlots), answers_(slots_) {}

  static When when(int rolls_left) { return rolls_left; }
  Note note(const Scorecard& card) const {
    return {policy_.keeps_see.key(card), policy_.boxes_see.key(card)};
  }
  std::uint64_t* address(When rolls_left, const Position<Note>& at) const {
    return answers_.data() + (mix(key_of(rolls_left, at)) & (slots_ - 1));
  }

  int choose(When rolls_left, const Position<Note>& at, const Scorer& scorer, Luck& luck) const {
    const auto ask = [&] {
      Situation situation = {at.hand, rolls_left, at.card, {}};
      if (rolls_left == 0 || policy_.keeps_see.open) {
        situation.points = scorer.all_points(at.hand, at.card.open);
      }
      return policy_.choose(situation, luck);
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

  // Never 0, which is an empty slot's.
  static std::uint64_t key_of(int rolls_left, const Position<Note>& at) {
    const std::uint64_t seen = rolls_left > 0 ? at.note.for_keeps : at.note.for_boxes;
    return (seen << 16U) + (rolls_left * kHands) + at.hand + 1;
  }

  AskedPolicy policy_;
  std::uint64_t slots_;
  LargeArray<std::uint64_t> answers_;
};

}  // namespace alea::sim::yahtzee
