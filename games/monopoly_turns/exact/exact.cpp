#include "games/monopoly_turns/exact/exact.hpp"

#include <fmt/format.h>

#include "exact/evaluate.hpp"
#include "games/monopoly_turns/exact/movement.hpp"
#include "script/script.hpp"

namespace alea::exact {

JailPolicy policies(const MonopolyTurns& game, const Setup& setup) {
  const Strategy& strategy = setup.players[0];
  JailPolicy policy = fixed_jail_policy(strategy.kind == "leave");
  if (strategy.kind == "script") {
    policy = [script = Script(strategy, {"leave_jail"})](const JailSituation& at, Rng& rng) {
      return script.ask("leave_jail", {{"tries", at.tries}}, rng, read_flag);
    };
  }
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

std::unique_ptr<JointSolver> joint_solver(const MonopolyTurns& game, const JailPolicy& policy,
                                          const Measures& measures, const Effort& effort) {
  return joint_solver(movement_graph(game, policy), measures.variables, effort);
}

}  // namespace alea::exact
