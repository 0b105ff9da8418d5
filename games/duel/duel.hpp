// The dice duel: two players roll dice for the higher sum, over a match of several rounds.
//
// A turn has up to `rolls` rolls. After each, the player keeps any dice and rolls the rest, even
// those kept earlier. In a round the starter takes a turn, then the responder, who knows the
// starter's sum. The higher sum wins the round. The players take turns to start, and whoever wins
// more rounds wins the match. With one seat, the game is a single turn.
//
// Source: M. Vlašín, Hry s diskrétní pravděpodobností, Masaryk University, 2014.
#pragma once

#include <functional>
#include <optional>

#include "core/declaration.hpp"
#include "core/digest.hpp"
#include "core/measures.hpp"
#include "games/keeping/keep.hpp"

namespace alea {

struct DuelSituation {
  KeepSituation turn;
  int round;   // from 1
  int lead;    // rounds won minus rounds lost
  int target;  // the starter's sum; 0 for the starter
};

using RoundPolicyId = std::int64_t;

struct DuelPolicy {
  Policy<DuelSituation, Keep> keep;
  // Rounds with the same id are played alike, so a solver evaluates only one of them.
  std::function<RoundPolicyId(int round, int lead)> policy_id = [](int, int) { return 0; };
  bool uses_target = false;
  Digest digest;  // of the solver's output, if the policy was solved
};

struct Duel {
  // The only variable: the final sum with one seat, and the match's outcome with two.
  static constexpr int kResult = 0;
  enum Outcome : std::uint8_t { kSecondSeatWins, kDrawn, kFirstSeatWins };

  static const Declaration& declaration();
  explicit Duel(const Setup& setup);
  Measures measures() const;

  // The strategy's policy, or nothing if it must be solved for.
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
