// One turn as a given strategy plays it: every choice, with its chance.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "games/yahtzee/exact/scoring.hpp"

namespace alea::exact::yahtzee {

struct Move {
  std::uint16_t hand;
  std::uint16_t option;  // the number of the dice kept or, with no rolls left, of the entry
  double chance;
};

// By the rolls left.
using Moves = std::vector<std::vector<Move>>;

// The keeps or, with no rolls left, the entries. The solver breaks ties in favour of the earlier.
std::vector<int> options_at(const Scoring& scoring, BoxSet open, int hand, int rolls_left);

// "keep 4-4", "25 in full-house"
std::string option_text(const Scoring& scoring, int rolls_left, int option);

struct Ending {
  int entry;
  double chance;
};

// The distribution of a turn's entry, in ascending order. `entries` is how many there are in all.
std::vector<Ending> endings_of(const Moves& moves, std::size_t entries);

class TurnPlayer {
 public:
  TurnPlayer(const Scoring& scoring, const YahtzeePolicy& policy);

  Moves play(const Scorecard& card) const;
  // The rest of a turn, after taking `option` with `rolls_left` rolls left.
  Moves play_after(const Scorecard& card, int rolls_left, int option) const;
  // The moves from one situation, whose chances add up to 1.
  std::vector<Move> moves_at(const Scorecard& card, int hand, int rolls_left) const;

  // Equal for scorecards that the strategy plays alike.
  std::uint32_t key(const Scorecard& card) const;
  // The estimated work of one call to play().
  double steps() const;

 private:
  // Leaves the chance of each final hand in `chances`.
  Moves play_keeps(const Scorecard& card, Chances& chances) const;
  // The same, starting from the hands in `chances` with moves.size() - 1 rolls left.
  void continue_keeps(const Scorecard& card, Chances& chances, Moves& moves) const;
  std::vector<Move> moves_from(const Scorecard& card, const Chances& chances, int rolls_left) const;

  const Scoring& scoring_;
  const YahtzeePolicy& policy_;
  // Keeps that ignore the scorecard are computed once and reused.
  Moves blind_keeps_;
  Chances blind_hands_{};
};

}  // namespace alea::exact::yahtzee
