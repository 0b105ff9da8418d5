// The dice duel (M. Vlašín, Hry s diskrétní pravděpodobností, Masaryk University, 2014).
//
// A turn is up to `rolls` rolls; after each, any dice may be kept, and dice kept earlier may be
// rolled again. The starter plays a turn, then the responder, who knows the starter's sum. The
// higher sum wins the round. Starts alternate, and whoever wins more rounds takes the match.
// With one seat the game is a single turn.
#pragma once

#include <functional>
#include <optional>

#include "alea/model/declaration.hpp"
#include "alea/model/digest.hpp"
#include "alea/model/keep.hpp"
#include "alea/model/measures.hpp"

namespace alea {

struct DuelSituation {
  KeepSituation turn;
  int round;   // from 1
  int lead;    // rounds won minus rounds lost
  int target;  // the starter's sum; 0 for the starter
};

using PlanNumber = std::int64_t;

struct DuelPolicy {
  Policy<DuelSituation, Keep> keep;
  // Rounds with the same plan number are played alike, so a solver need count only one of them.
  std::function<PlanNumber(int round, int lead)> plan = [](int, int) { return 0; };
  bool watches_target = false;
  Digest digest;  // of what was solved for it
};

struct Duel {
  // The only variable: the final sum with one seat, and the match's outcome with two.
  static constexpr int kResult = 0;
  enum Outcome : std::uint8_t { kSecondSeatWins, kDrawn, kFirstSeatWins };

  static const Declaration& declaration();
  explicit Duel(const Setup& setup);
  Measures measures() const;

  // The strategy's policy, unless it takes a solver to find.
  std::optional<DuelPolicy> ready_policy(const Strategy& strategy) const;

  int seats;
  int dice;
  int sides;
  int rolls;
  int rounds;
  std::optional<int> last_responder;  // a seat, from 0
};

// Keeps, after roll k, the dice that show at least keep_from[k - 1].
DuelPolicy threshold_policy(std::vector<int> keep_from);

}  // namespace alea
