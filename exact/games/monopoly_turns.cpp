#include "alea/exact/games/monopoly_turns.hpp"

#include <fmt/core.h>

#include <cstdlib>

#include "alea/exact/evaluate.hpp"

namespace alea::exact {
namespace {

enum Phase : int { kTurnStarts, kRolling, kArriving, kResting };

struct State {
  Phase phase;
  int square;
  int doubles = 0;  // so far in this turn, if another roll is due
  int tries = 0;
};
using Builder = GraphBuilder<State>;

// Counts the ways in which each state leads to the next.
class Chain {
 public:
  Chain(const MonopolyTurns& game, const JailPolicy& policy)
      : game_(game), board_(game.board), policy_(policy) {}

  void operator()(const State& state, Builder& node) const {
    switch (state.phase) {
      case kTurnStarts:
        return start_turn(state, node);
      case kRolling:
        return roll(state, node);
      case kArriving:
        return arrive(state, node);
      case kResting:
        node.record({{MonopolyTurns::kRolls, 1}, {MonopolyTurns::kLandings + state.square, 1}});
        return node.chance(
            {state.doubles > 0 ? kRolling : kTurnStarts, state.square, state.doubles, state.tries});
    }
  }

 private:
  State jailed(int tries = 0) const { return {kResting, board_.in_jail(), 0, tries}; }
  State moved(int square, int steps, int doubles) const {
    return {kArriving, (square + steps + board_.size()) % board_.size(), doubles};
  }

  void start_turn(const State& state, Builder& node) const {
    node.tick();
    node.record({{MonopolyTurns::kPosition, state.square}});
    const bool pays = state.square == board_.in_jail() && leaves(policy_, state.tries);
    node.chance(pays ? State{kRolling, board_.jail}
                     : State{kRolling, state.square, 0, state.tries});
  }

  void roll(const State& state, Builder& node) const {
    for (int sum = 2; sum <= 2 * game_.sides; ++sum) {
      const int ways = game_.sides - std::abs(sum - game_.sides - 1);
      const int as_double = sum % 2 == 0 ? 1 : 0;
      node.chance(after_double(state, sum), static_cast<std::uint32_t>(as_double));
      node.chance(after_plain_roll(state, sum), static_cast<std::uint32_t>(ways - as_double));
    }
  }

  State after_double(const State& state, int sum) const {
    if (state.square == board_.in_jail()) {
      return moved(board_.jail, sum, game_.doubles && game_.jail_doubles_roll_again ? 1 : 0);
    }
    if (!game_.doubles) return moved(state.square, sum, 0);
    return state.doubles == 2 ? jailed() : moved(state.square, sum, state.doubles + 1);
  }

  State after_plain_roll(const State& state, int sum) const {
    if (state.square != board_.in_jail()) return moved(state.square, sum, 0);
    return state.tries < 2 ? jailed(state.tries + 1) : moved(board_.jail, sum, 0);
  }

  void arrive(const State& state, Builder& node) const {
    const SquareType type = board_.squares[state.square].type;
    if (type == SquareType::go_to_jail && game_.go_to_jail) {
      node.chance(jailed());
    } else if (type == SquareType::chance && game_.cards) {
      for (const Card& card : board_.chance) node.chance(obey(card, state));
    } else if (type == SquareType::chest && game_.cards) {
      for (const Card& card : board_.chest) node.chance(obey(card, state));
    } else {
      node.chance({kResting, state.square, state.doubles});
    }
  }

  State obey(const Card& card, const State& state) const {
    if (card.move == Card::Move::none) return {kResting, state.square, state.doubles};
    if (card.move == Card::Move::to_jail) return jailed();
    if (card.move == Card::Move::to) return moved(card.square, 0, state.doubles);
    if (card.move == Card::Move::back) return moved(state.square, -card.steps, state.doubles);
    for (int steps = 1;; ++steps) {
      const State there = moved(state.square, steps, state.doubles);
      if (board_.squares[there.square].type == card.next) return there;
    }
  }

  const MonopolyTurns& game_;
  const Board& board_;
  const JailPolicy& policy_;
};

Graph graph_of(const MonopolyTurns& game, const JailPolicy& policy) {
  Graph graph = Builder({kTurnStarts, game.start}, Chain(game, policy)).take();
  graph.clock = static_cast<std::uint32_t>(game.turns);
  return graph;
}

}  // namespace

bool leaves(const JailPolicy& policy, int tries) {
  EveryCourse luck;
  return policy({tries}, luck);
}

JailTurn jail_turn(const MonopolyTurns& game, int tries, bool pays) {
  const JailPolicy policy = [pays](const JailSituation&, Luck&) { return pays; };
  const int in_jail = game.board.in_jail();
  Graph graph = Builder({kTurnStarts, in_jail, 0, tries}, Chain(game, policy)).take();
  graph.clock = 1;
  const Laws laws = evaluate(graph, game.measures().settled().variables, {});
  return {.rolls = laws.of[MonopolyTurns::kRolls].mean.value(),
          .ends_in_jail = laws.of[MonopolyTurns::kPosition].histogram[in_jail].value()};
}

JailPolicy policies(const MonopolyTurns& game, const Setup& setup) {
  JailPolicy policy = MonopolyTurns::policy(setup.players[0]);
  if (!always_ends(graph_of(game, policy))) {
    throw NeverEnds(setup.rules.at("board").place,
                    "on this board a turn may never end: every card of a deck leads to another "
                    "card square. Add a card that does not");
  }
  return policy;
}

Solution solve(const MonopolyTurns& game, const JailPolicy& policy, const Measures& measures,
               const Effort& effort) {
  const Graph graph = graph_of(game, policy);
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
