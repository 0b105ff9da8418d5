// One round of the duel: what two policies make of it, and how to play it best.
#pragma once

#include <array>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "alea/exact/games/keeping/turn.hpp"
#include "alea/exact/number.hpp"
#include "alea/model/games/duel.hpp"

namespace alea::exact {

inline constexpr const char* kSmallerDuel = "use fewer dice, sides, rolls or rounds";

struct Odds {
  Number win, draw, loss;

  Odds flipped() const { return {loss, draw, win}; }
  double score() const { return win.value() + (draw.value() / 2); }
};

// A turn that records its final sum.
Turn turn_of(const Duel& game);

// The aim of a player who has no opponent.
Worth sum_payoff(const Record& record);

// Where in the match a turn is played, as its player sees it.
struct Standing {
  int round;
  int lead;

  Standing flipped() const { return {round, -lead}; }
};

// Counts the turns that one policy plays, each distinct turn once.
class Player {
 public:
  Player(const Duel& game, DuelPolicy policy, const Effort& effort);

  const DuelPolicy& policy() const { return policy_; }
  PlanNumber plan(Standing at) const { return policy_.plan(at.round, at.lead); }
  KeepPolicy turn_policy(Standing at, int target) const;

  // The chance of each final sum. A target of 0 means that this player starts.
  const std::vector<Number>& sums(Standing at, int target);
  Odds reply_to(Standing at, int target);

  // This player's odds in a round that it starts against `responder`, always the same one.
  const Odds& start_against(Player& responder, Standing at);

 private:
  Turn turn_;
  DuelPolicy policy_;
  Effort effort_;
  double steps_ = 0;
  std::map<std::pair<PlanNumber, int>, std::vector<Number>> sums_;  // by plan and target
  std::map<std::pair<PlanNumber, PlanNumber>, Odds> odds_;          // by the two plans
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

// A table for each target, the starter's being at 0.
using RoundPlan = std::vector<KeepTable>;

// The work that one plan for a round takes, known without building anything.
struct PlanCost {
  double steps_to_solve;
  double steps_to_count;  // its replies to every target
};
PlanCost plan_cost(const Duel& game);

class RoundSolver {
 public:
  explicit RoundSolver(const Duel& game);

  const OpenTurn& turn() const { return turn_; }
  double steps_to_solve() const;

  // Both sides' best play, for these stakes of the starter.
  RoundPlan equilibrium(const Stakes& starter) const;
  // The starter's best play against a known responder; the responder's tables are left empty.
  RoundPlan best_start(const Stakes& starter, Player& responder, Standing at) const;

  // What a final sum is worth, to a responder and to a starter who faces `responder`.
  static Payoff reply_payoff(const Stakes& responder, int target);
  Payoff start_payoff(const Stakes& starter, Player& responder, Standing at) const;

 private:
  int lowest_sum_;
  int highest_sum_;
  OpenTurn turn_;
};

}  // namespace alea::exact
