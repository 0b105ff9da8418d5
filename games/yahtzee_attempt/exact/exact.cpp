#include "games/yahtzee_attempt/exact/exact.hpp"

#include <fmt/format.h>

#include <memory>

#include "exact/evaluate.hpp"
#include "exact/limits.hpp"

namespace alea::exact {
namespace {

std::vector<int> group_sizes(const Hand& hand) {
  std::vector<int> sizes;
  for (const auto* first = hand.begin(); first != hand.end();) {
    const auto* last = std::upper_bound(first, hand.end(), *first);
    sizes.push_back(static_cast<int>(last - first));
    first = last;
  }
  return sizes;
}

bool reaches_goal(const Attempt& game, const Hand& hand) {
  using Goal = Attempt::Goal;
  switch (game.goal) {
    case Goal::yahtzee:
      return largest_group(hand) == game.dice;
    case Goal::four_of_a_kind:
      return largest_group(hand) >= 4;
    case Goal::three_of_a_kind:
      return largest_group(hand) >= 3;
    case Goal::small_straight:
      return longest_run(hand) >= 4;
    case Goal::large_straight:
      return longest_run(hand) >= 5;
    case Goal::full_house:
      break;
  }
  const std::vector<int> sizes = group_sizes(hand);
  return std::ranges::count(sizes, 3) > 0 && std::ranges::count(sizes, 2) > 0;
}

struct SolvedKeeps {
  Keep operator()(const KeepSituation& at, Rng& /*rng*/) const { return table->keep(index, at); }

  std::shared_ptr<const KeepTable> table;
  HandIndex index;
};

bool may_never_end(const Attempt& game, const KeepPolicy& policy) {
  try {
    return !always_ends(turn_chain(turn_of(game), policy, {.most_steps = kStepsToCheckEnding}));
  } catch (const TooLarge&) {
    return false;
  }
}

}  // namespace

int largest_group(const Hand& hand) { return std::ranges::max(group_sizes(hand)); }

int longest_run(const Hand& hand) {
  int longest = 0;
  for (const int face : hand) {
    int length = 1;
    while (std::ranges::binary_search(hand, face + length)) ++length;
    longest = std::max(longest, length);
  }
  return longest;
}

Turn turn_of(const Attempt& game) {
  const bool limited = game.rolls != kUnlimited;
  const auto ending = [&game, limited](const TurnEnd& end) {
    Record record = {{Attempt::kPattern, game.patterns.number(group_sizes(end.dice))},
                     {Attempt::kGroup, largest_group(end.dice)},
                     {Attempt::kRolls, end.rolls_made}};
    if (limited) {
      record.push_back({Attempt::kSuccessRoll, reaches_goal(game, end.dice) ? end.rolls_made : 0});
    }
    return record;
  };
  return {.dice = game.dice,
          .die = game.die,
          .rolls = game.rolls,
          .ending = ending,
          .stops_early = [&game](const Hand& hand) { return reaches_goal(game, hand); },
          .each_roll = limited ? Record() : Record{{Attempt::kRolls, 1}}};
}

ValueTuple attempt_payoff(const Record& record) {
  const auto roll = std::ranges::find(record, int{Attempt::kSuccessRoll}, &Amount::variable);
  const bool succeeded = roll != record.end() && roll->amount > 0;
  const bool failed = roll != record.end() && roll->amount == 0;
  return {succeeded ? 1.0 : 0.0, failed ? -1.0 : 0.0,
          -static_cast<double>(amount_of(record, Attempt::kRolls))};
}

KeepPolicy policies(const Attempt& game, const Setup& setup) {
  const Strategy& strategy = setup.players[0];
  const auto never_ends = [&](const std::string& why) {
    return NeverEnds(setup.rules.at("rolls").place,
                     fmt::format("with unlimited rolls the attempt may never end: {} a {} with {} "
                                 "dice of {} sides. Limit 'rolls', or change the goal, the dice or "
                                 "the strategy",
                                 why, setup.rules.text("goal"), game.dice, game.die.sides()));
  };
  if (const auto ready = game.ready_policy(strategy)) {
    if (game.rolls == kUnlimited && may_never_end(game, *ready)) {
      throw never_ends(fmt::format("{} can get stuck short of", in_quotes(strategy.name)));
    }
    return *ready;
  }
  try {
    const TurnMdp turn(turn_of(game));
    const Choices best = turn.optimiser().optimise(attempt_payoff).choices;
    return SolvedKeeps{std::make_shared<KeepTable>(turn.table(best)), turn.index()};
  } catch (const NeverEnds&) {
    throw never_ends("no roll can give");
  }
}

Digest digest_of(const KeepPolicy& policy) {
  const auto* solved = policy.target<SolvedKeeps>();
  return solved != nullptr ? Digest().add_all(solved->table->keeps) : Digest();
}

Solution solve(const Attempt& game, const KeepPolicy& policy, const Measures& measures,
               const Effort& effort) {
  const Graph graph = turn_chain(turn_of(game), policy, effort);
  return solution_of(measures, evaluate(graph, measures.variables, effort), effort);
}

std::unique_ptr<JointSolver> joint_solver(const Attempt& game, const KeepPolicy& policy,
                                          const Measures& measures, const Effort& effort) {
  return joint_solver(turn_chain(turn_of(game), policy, effort), measures.variables, effort);
}

}  // namespace alea::exact
