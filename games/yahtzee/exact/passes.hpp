// The lists of indices that the backup of a turn goes through.
#pragma once

#include <array>

#include "games/yahtzee/exact/lanes.hpp"
#include "games/yahtzee/exact/scoring.hpp"

namespace alea::exact::yahtzee {

using KeepLanes = std::array<Lanes, kKeeps>;

// Those that are the same in every turn.
struct Passes {
  Passes();

  Lists roll;      // a part's value is the mean over the faces of one more die
  Lists drop_die;  // the keeps with one die fewer, and then the keep itself; smaller keeps first
  Lists keeps;
};

const Passes& passes();

// For each hand, the entries that it may make, the last box first.
Lists offer_lists(const Scoring& scoring, BoxSet open);

// Shorter lists, for values that never fall as an entry's points rise. A hand does at least as well
// in any box as a zero there would, so the best zero stands for all of its zeros.
struct ShortOffers {
  ShortOffers(const Scoring& scoring, BoxSet open);

  Lists zeros;  // puts the best zero among the entries, at a place that no entry has
  Lists hands;
};

}  // namespace alea::exact::yahtzee
