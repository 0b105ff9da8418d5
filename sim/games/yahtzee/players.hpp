// The two ways of finding a strategy's choice. Each can fetch it from memory ahead of time.
#pragma once

#include <atomic>
#include <cstdint>

#include "alea/model/games/yahtzee/policy.hpp"
#include "alea/sim/games/yahtzee/scorer.hpp"
#include "alea/sim/streams.hpp"

namespace alea::sim::yahtzee {

// A moment of choice. A player's `Note` is what it works out once in a turn.
template <class Note>
struct Moment {
  Scorecard card;
  int hand;
  int rolls_left;
  Note note;
};

class TablePlayer {
 public:
  using Note = const std::uint8_t*;

  explicit TablePlayer(ChoiceTable table) : table_(std::move(table)) {}

  Note note(const Scorecard& card) const { return table_.row(card); }
  static const std::uint8_t* address(const Moment<Note>& at) {
    return at.note + (at.rolls_left * kHands) + at.hand;
  }
  static int choose(const Moment<Note>& at, const Scorer& /*scorer*/, Luck& /*luck*/) {
    return *address(at);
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

  explicit AskingPlayer(AskedPolicy policy)
      : policy_(std::move(policy)), slots_(policy_.is_random ? 1 : kSlots), answers_(slots_) {}

  Note note(const Scorecard& card) const {
    return {policy_.keeps_see.key(card), policy_.boxes_see.key(card)};
  }
  std::uint64_t* address(const Moment<Note>& at) const {
    return answers_.data() + (mix(key(at)) & (slots_ - 1));
  }

  int choose(const Moment<Note>& at, const Scorer& scorer, Luck& luck) const {
    const auto ask = [&] {
      return policy_.choose(
          {at.hand, at.rolls_left, at.card, scorer.all_points(at.hand, at.card.open)}, luck);
    };
    if (policy_.is_random) return ask();
    const std::atomic_ref slot(*address(at));
    const std::uint64_t known = slot.load(std::memory_order_relaxed);
    if (known / kChoices == key(at)) return static_cast<int>(known % kChoices);
    const int choice = ask();
    slot.store((key(at) * kChoices) + choice, std::memory_order_relaxed);
    return choice;
  }

 private:
  static constexpr std::uint64_t kSlots = 1U << 24U;
  static constexpr std::uint64_t kChoices = 256;

  // Never 0, which is an empty slot's.
  static std::uint64_t key(const Moment<Note>& at) {
    const std::uint64_t seen = at.rolls_left > 0 ? at.note.for_keeps : at.note.for_boxes;
    return (seen << 16U) + (at.rolls_left * kHands) + at.hand + 1;
  }

  AskedPolicy policy_;
  std::uint64_t slots_;
  LargeArray<std::uint64_t> answers_;
};

}  // namespace alea::sim::yahtzee
