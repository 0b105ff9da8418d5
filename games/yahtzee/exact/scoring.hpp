// The solver's scoring, by counting faces. The simulator scores independently, as a cross-check.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "games/yahtzee/exact/hands.hpp"

namespace alea::exact::yahtzee {

// What is written on the scorecard.
struct Entry {
  int box;
  bool is_extra_yahtzee;
  int points;

  auto operator<=>(const Entry&) const = default;
};

// What an entry does to a scorecard.
struct Effect {
  Scorecard next;
  bool upper_bonus;  // whether this entry earns each bonus
  bool yahtzee_bonus;
  int bonus_points;
};

// Whether the two entries lead to the same state and bonuses.
inline bool same_successor(const Entry& a, const Entry& b, const Yahtzee& game) {
  return a.box == b.box && a.box >= kFaces && a.box != game.yahtzee_box &&
         a.is_extra_yahtzee == b.is_extra_yahtzee;
}

class Scoring {
 public:
  explicit Scoring(Yahtzee rules);

  // In order, so that a box's entries run from first_entry(box) up to first_entry(box + 1).
  const std::vector<Entry>& entries() const { return entries_; }
  int first_entry(int box) const { return first_entries_[box]; }

  // The number of the entry that a hand makes in each box, or kBarred.
  using Offers = std::array<std::int16_t, kMostBoxes>;
  Offers offers(int hand, BoxSet open) const;
  Points points(int hand, BoxSet open) const;

  Effect effect(const Scorecard& card, const Entry& entry) const {
    const Scorecard next = {
        card.open & ~only(entry.box), card.upper + (entry.box < kFaces ? entry.points : 0),
        card.yahtzee_scored || (entry.box == game.yahtzee_box && entry.points > 0)};
    const bool upper = has_upper_bonus(next) && !has_upper_bonus(card);
    const bool extra = entry.is_extra_yahtzee && card.yahtzee_scored && game.yahtzee_bonus > 0;
    return {next, upper, extra, (upper ? game.upper_bonus : 0) + (extra ? game.yahtzee_bonus : 0)};
  }

  bool has_upper_bonus(const Scorecard& card) const {
    return game.upper_bonus > 0 && card.upper >= game.upper_target;
  }

  // An upper target of 0 is met before the first roll.
  int points_at_start() const { return has_upper_bonus({}) ? game.upper_bonus : 0; }

  Yahtzee game;

 private:
  enum JokerStatus : std::uint8_t { kOrdinary, kExtraYahtzee, kJoker, kJokerStatuses };

  std::vector<Entry> entries_;
  std::array<int, kMostBoxes + 1> first_entries_{};
  std::array<std::array<Offers, kHands>, kJokerStatuses> offers_{};
  std::array<BoxSet, kHands> own_box_{};  // the upper box of five of a kind; else empty
};

}  // namespace alea::exact::yahtzee
