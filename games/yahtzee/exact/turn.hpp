// One turn as a given strategy plays it: every choice, with its chance.
#pragma once

#include <cstdint>
#include <vector>

#include "alea/exact/games/yahtzee/scoring.hpp"

namespace alea::exact::yahtzee {

struct Move {
  std::uint16_t hand;
  std::uint16_t option;  // the number of the dice kept or, with no rolls left, of the entry
  double chance;
};

// By the rolls left.
using Moves = std::vector<std::vector<Move>>;

struct Ending {
  int entry;
  double chance;
};

// In the order of the entries, of which there are so many.
std::vector<Ending> endings_of(const Moves& moves, std::size_t entries);

class TurnPlayer {
 public:
  TurnPlayer(const Scoring& scoring, const YahtzeePolicy& policy);

  Moves play(const Scorecard& card) const;
  // The rest of a turn, once an option is taken with so many rolls left.
  Moves play_after(const Scorecard& card, int rolls_left, int option) const;
  // The moves from one situation, whose chances add up to 1.
  std::vector<Move> moves_at(const Scorecard& card, int hand, int rolls_left) const;

  // Equal for scorecards that the strategy plays alike.
  std::uint32_t key(const Scorecard& card) const;
  // What play() costs.
  double steps() const;

 private:
  // Leaves the chance of each final hand in `chances`.
  Moves play_keeps(const Scorecard& card, Chances& chances) const;
  // The same from the hands in `chances`, with as many rolls left as `moves` has room for.
  void keep_on(const Scorecard& card, Chances& chances, Moves& moves) const;
  std::vector<Move> moves_from(const Scorecard& card, const Chances& chances, int rolls_left) const;

  const Scoring& scoring_;
  const YahtzeePolicy& policy_;
  // Keeps that are blind to the scorecard are played once for all.
  Moves blind_keeps_;
  Chances blind_hands_{};
};

}  // namespace alea::exact::yahtzee
