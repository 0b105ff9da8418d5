#include "games/duel/exact/round.hpp"

#include <algorithm>

#include "exact/evaluate.hpp"
#include "exact/limits.hpp"

namespace alea::exact {
namespace {

// Two objectives in order of priority: the match, then winning this round rather than losing it.
// Each is followed by its shortfall from the best case. All are measured from an extreme case, so
// that sums of them suffer no cancellation.
ValueTuple round_value(const Stakes& stakes, double win, double draw, double loss) {
  const double below = stakes.draw_over_loss;
  const double above = stakes.win_over_draw;
  const double range = below + above;
  const double worst = std::min({0.0, below, range});
  const double least_short = std::min({0.0, above, range});
  return {(win * (range - worst)) + (draw * (below - worst)) - (loss * worst),
          (win * least_short) - (draw * (above - least_short)) - (loss * (range - least_short)),
          win + (draw / 2), -(loss + (draw / 2))};
}

// One side's gain is the other's shortfall.
ValueTuple to_opponent(const ValueTuple& own) { return {-own[1], -own[0], -own[3], -own[2]}; }

RewardFunction payoff_by_sum(std::vector<ValueTuple> by_sum) {
  return [by_sum = std::move(by_sum)](const Record& record) {
    return by_sum[amount_of(record, Duel::kResult)];
  };
}

double targets_in(const Turn& turn) { return (turn.dice * (turn.die.sides() - 1.0)) + 1; }

double steps_to_evaluate(const Turn& turn) {
  return require_room_to_play(turn) * kStepsToBuildAnEdge;
}

// Refuses a round that could not be solved even once, before any of it is built.
Turn solvable_turn(const Duel& game) {
  Turn turn = turn_of(game);
  const double steps = require_room_to_solve(turn) + steps_to_evaluate(turn);
  require_steps(targets_in(turn) * steps, {}, kSmallerDuel);
  const double hands = HandIndex::count(game.dice, game.sides) * (game.rolls - 1);
  require_room(hands, targets_in(turn) * hands, "a round", kSmallerDuel);
  return turn;
}

}  // namespace

Turn turn_of(const Duel& game) {
  const auto ending = [](const TurnEnd& end) {
    std::int64_t sum = 0;
    for (const int face : end.dice) sum += face;
    return Record{{Duel::kResult, sum}};
  };
  return {.dice = game.dice, .die = Die(game.sides), .rolls = game.rolls, .ending = ending};
}

ValueTuple sum_payoff(const Record& record) {
  return {static_cast<double>(amount_of(record, Duel::kResult))};
}

Player::Player(const Duel& game, DuelPolicy policy, const Effort& effort)
    : turn_(turn_of(game)), policy_(std::move(policy)), effort_(effort) {}

KeepPolicy Player::turn_policy(MatchState at, int target) const {
  return [this, at, target](const KeepSituation& turn, Rng& rng) {
    return policy_.keep({turn, at.round, at.lead, target}, rng);
  };
}

const std::vector<Number>& Player::sums(MatchState at, int target) {
  const std::pair key(policy_id(at), policy_.uses_target ? target : 0);
  if (const auto known = sums_.find(key); known != sums_.end()) return known->second;

  steps_ += steps_to_evaluate(turn_);
  require_steps(steps_, effort_, kSmallerDuel);
  const Variable sum{.bins = static_cast<std::size_t>(turn_.dice * turn_.die.sides()) + 1};
  const Graph graph = turn_chain(turn_, turn_policy(at, target), effort_);
  std::vector<Number> chances = evaluate(graph, {&sum, 1}, effort_).of[0].histogram;
  chances.pop_back();  // the bin for sums beyond the highest
  return sums_[key] = std::move(chances);
}

Odds Player::reply_to(MatchState at, int target) {
  const std::vector<Number>& chances = sums(at, target);
  Odds odds{.draw = chances[target]};
  for (int sum = 0; sum < target; ++sum) odds.loss += chances[sum];
  for (int sum = target + 1; sum < std::ssize(chances); ++sum) odds.win += chances[sum];
  return odds;
}

const Odds& Player::start_against(Player& responder, MatchState at) {
  const std::pair key(policy_id(at), responder.policy_id(at.flipped()));
  if (const auto known = odds_.find(key); known != odds_.end()) return known->second;

  if (responder.policy_.uses_target)
    require_steps(targets_in(turn_) * steps_to_evaluate(turn_), effort_, kSmallerDuel);
  Odds odds;
  const std::vector<Number>& chances = sums(at, 0);
  for (int target = 0; target < std::ssize(chances); ++target) {
    if (chances[target].is_zero()) continue;
    const Odds reply = responder.reply_to(at.flipped(), target);
    odds.win += chances[target] * reply.loss;
    odds.draw += chances[target] * reply.draw;
    odds.loss += chances[target] * reply.win;
  }
  return odds_[key] = odds;
}

std::array<Player, 2> players_of(const Duel& game, std::span<const DuelPolicy> policies,
                                 const Effort& effort) {
  return {Player(game, policies[0], effort), Player(game, policies[1], effort)};
}

RoundCost round_cost(const Duel& game) {
  const Turn turn = turn_of(game);
  return {(targets_in(turn) + 1) * require_room_to_solve(turn),
          targets_in(turn) * steps_to_evaluate(turn)};
}

RoundSolver::RoundSolver(const Duel& game)
    : lowest_sum_(game.dice), highest_sum_(game.dice * game.sides), turn_(solvable_turn(game)) {}

double RoundSolver::steps_to_solve() const {
  return turn_.edges() * (highest_sum_ - lowest_sum_ + 2);
}

RewardFunction RoundSolver::reply_payoff(const Stakes& responder, int target) {
  return [responder, target](const Record& record) {
    if (record.empty()) return ValueTuple{};
    const std::int64_t sum = amount_of(record, Duel::kResult);
    return round_value(responder, sum > target ? 1 : 0, sum == target ? 1 : 0,
                       sum < target ? 1 : 0);
  };
}

RewardFunction RoundSolver::start_payoff(const Stakes& starter, Player& responder,
                                         MatchState at) const {
  std::vector<ValueTuple> by_sum(highest_sum_ + 1);
  for (int sum = lowest_sum_; sum <= highest_sum_; ++sum) {
    const Odds reply = responder.reply_to(at.flipped(), sum);
    by_sum[sum] = round_value(starter, reply.loss.value(), reply.draw.value(), reply.win.value());
  }
  return payoff_by_sum(std::move(by_sum));
}

RoundPolicy RoundSolver::equilibrium(const Stakes& starter) const {
  RoundPolicy policy(highest_sum_ + 1);
  std::vector<ValueTuple> by_sum(highest_sum_ + 1);
  for (int target = lowest_sum_; target <= highest_sum_; ++target) {
    const BestPlay reply = turn_.optimiser().optimise(reply_payoff(starter.flipped(), target));
    policy[target] = turn_.table(reply.choices);
    by_sum[target] = to_opponent(reply.values[0]);
  }
  policy[0] = turn_.table(turn_.optimiser().optimise(payoff_by_sum(std::move(by_sum))).choices);
  return policy;
}

RoundPolicy RoundSolver::best_start(const Stakes& starter, Player& responder, MatchState at) const {
  return {turn_.table(turn_.optimiser().optimise(start_payoff(starter, responder, at)).choices)};
}

}  // namespace alea::exact
