// Strategies for games in which dice are rolled, some kept, and the rest rolled again.
#pragma once

#include <vector>

#include "core/hand.hpp"
#include "core/policy.hpp"

namespace alea {

// A number of rolls, or of rolls left, that has no limit.
inline constexpr int kUnlimited = -1;
inline constexpr int kMostRollsInATurn = 1000;

inline constexpr int kUnranked = -1;

struct KeepSituation {
  const Hand& dice;
  int rolls_left;
  int note = 0;  // the policy's memory, from this turn's previous keep
  // The rank of `dice` among the hands of its size, if the caller already knows it.
  int rank = kUnranked;
};

struct Keep {
  KeptDice dice;
  int note = 0;
};

using KeepPolicy = Policy<KeepSituation, Keep>;

// A solved strategy for one turn.
struct KeepTable {
  // By the hand's rank: all hands with one roll left, then all with two, and so on.
  std::vector<KeptDice> keeps;
  std::size_t hands = 0;

  Keep keep(const HandIndex& index, const KeepSituation& at) const {
    return at.rank != kUnranked ? keep(at.rolls_left, at.rank) : rank_and_keep(index, at);
  }

  Keep keep(int rolls_left, std::size_t rank) const {
    const std::size_t stage = rolls_left == kUnlimited ? 0 : rolls_left - 1;
    return {keeps[(stage * hands) + rank]};
  }

  Keep rank_and_keep(const HandIndex& index, const KeepSituation& at) const;

  bool operator==(const KeepTable&) const = default;
};

}  // namespace alea
