// One round of the duel: policy evaluation, equilibrium and best response.
#pragma once

#include <array>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "exact/number.hpp"
#include "games/duel/duel.hpp"
#include "games/keeping/exact/turn.hpp"

namespace alea::exact {

inline constexpr const char* kSmallerDuel = "use fewer dice, sides, rolls or rounds";

struct Odds {
  Number win, draw, loss;

  Odds flipped() const { return {loss, draw, win}; }
  double score() const { return win.value() + (draw.value() / 2); }
};

// A turn that records its final sum.
Turn turn_of(const Duel& game);

// The payoff of a player with no opponent: the final sum.
ValueTuple sum_payoff(const Record& record);

// The state of the match at the start of a round, from one player's side.
struct MatchState {
  int round;
  int lead;

  MatchState flipped() const { return {round, -lead}; }
};

// Evaluates one policy's turns, and caches each distinct turn.
class Player {
 public:
  Player(const Duel& game, DuelPolicy policy, const Effort& effort);

  const DuelPolicy& policy() const { return policy_; }
  RoundPolicyId policy_id(MatchState at) const { return policy_.policy_id(at.round, at.lead); }
  KeepPolicy turn_policy(MatchState at, int target) const;

  // The chance of each final sum. A target of 0 means that this player starts.
  const std::vector<Number>& sums(MatchState at, int target);
  Odds reply_to(MatchState at, int target);

  // This player's odds in a round that it starts against `responder`. The result is cached, so
  // always pass the same responder.
  const Odds& start_against(Player& responder, MatchState at);

 private:
  Turn turn_;
  DuelPolicy policy_;
  Effort effort_;
  double steps_ = 0;
  std::map<std::pair<RoundPolicyId, int>, std::vector<Number>> sums_;  // by policy id and target
  std::map<std::pair<RoundPolicyId, RoundPolicyId>, Odds> odds_;       // by both policy ids
};

std::array<Player, 2> players_of(const Duel& game, std::span<const DuelPolicy> policies,
                                 const Effort& effort = {});

// How much better a drawn round is than a lost one, and a won round than a drawn one. Only their
// ratio matters.
struct Stakes {
  double draw_over_loss = 0.5;
  double win_over_draw = 0.5;

  Stakes flipped() const { return {win_over_draw, draw_over_loss}; }
};

// The responder's table for each target. The starter's table is at index 0.
using RoundPolicy = std::vector<KeepTable>;

// The cost of one round's policy, estimated without building anything.
struct RoundCost {
  double steps_to_solve;
  double steps_to_evaluate;  // for the responder's turns against every target
};
RoundCost round_cost(const Duel& game);

class RoundSolver {
 public:
  explicit RoundSolver(const Duel& game);

  const TurnMdp& turn() const { return turn_; }
  double steps_to_solve() const;

  // Both sides' best play, for these stakes of the starter.
  RoundPolicy equilibrium(const Stakes& starter) const;
  // The starter's best play against a known responder; the responder's tables are left empty.
  RoundPolicy best_start(const Stakes& starter, Player& responder, MatchState at) const;

  // The value of each final sum, to a responder and to a starter who faces `responder`.
  static RewardFunction reply_payoff(const Stakes& responder, int target);
  RewardFunction start_payoff(const Stakes& starter, Player& responder, MatchState at) const;

 private:
  int lowest_sum_;
  int highest_sum_;
  TurnMdp turn_;
};

}  // namespace alea::exact
