#include "alea/exact/games/monopoly_turns.hpp"

#include <fmt/format.h>

#include "alea/exact/evaluate.hpp"
#include "alea/exact/games/monopoly/movement.hpp"

namespace alea::exact {

JailTurn jail_turn(const MonopolyTurns& game, int tries, bool pays) {
  const int in_jail = game.board.in_jail();
  MonopolyTurns one_turn = game;
  one_turn.turns = 1;
  one_turn.start = in_jail;
  const Graph graph = movement_graph(one_turn, fixed_jail_policy(pays), tries);
  const Laws laws = evaluate(graph, game.measures().settled().variables, {});
  return {.rolls = laws.of[MonopolyTurns::kRolls].mean.value(),
          .ends_in_jail = laws.of[MonopolyTurns::kPosition].histogram[in_jail].value()};
}

JailPolicy policies(const MonopolyTurns& game, const Setup& setup) {
  JailPolicy policy = MonopolyTurns::policy(setup.players[0]);
  refuse_endless_turns(movement_graph(game, policy), setup);
  return policy;
}

Solution solve(const MonopolyTurns& game, const JailPolicy& policy, const Measures& measures,
               const Effort& effort) {
  const Graph graph = movement_graph(game, policy);
  Solution solution = solution_of(measures, evaluate(graph, measures.variables, effort), effort);
  if (!effort.solved_metrics) return solution;

  const LongRun limit = long_run(graph, measures.variables, effort);
  for (int square = 0; square <= game.board.in_jail(); ++square) {
    solution.metrics[fmt::format("long_run[{}]", square)] = to_exact(
        limit.rates[MonopolyTurns::kLandings + square] / limit.rates[MonopolyTurns::kRolls]);
    solution.metrics[fmt::format("long_run_turns[{}]", square)] =
        to_exact(limit.endings[MonopolyTurns::kPosition][square]);
  }
  return solution;
}

}  // namespace alea::exact
