#include "games/monopoly_turns/exact/movement.hpp"

#include <cstdlib>

#include "exact/chances.hpp"
#include "exact/evaluate.hpp"

namespace alea::exact {
namespace {

enum Phase : int { kTurnStarts, kRolling, kArriving, kResting, kFirstTurnStarts };

struct State {
  Phase phase;
  int square;
  int doubles = 0;  // so far in this turn, if another roll is due
  int tries = 0;
  int roll = 0;   // these two only on arriving, and only if arrivals are recorded
  int card = -1;  // the last to move the token, counting through both decks
};
using Builder = GraphBuilder<State>;

// Gives each state's transitions, weighted by the number of ways in which they happen.
class Chain {
 public:
  Chain(const MonopolyTurns& game, const JailPolicy& policy, const ArrivalRecord& on_arrival)
      : game_(game), board_(game.board), policy_(policy), on_arrival_(on_arrival) {}

  void operator()(const State& state, Builder& node) const {
    switch (state.phase) {
      case kTurnStarts:
        return start_turn(state, node);
      case kFirstTurnStarts:  // the choice in jail is already made
        node.tick();
        return node.chance({kRolling, state.square, 0, state.tries});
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

  // Adds the roll and the card to an arrival. The roll matters only on a utility, or on a card
  // square that may lead to one.
  State with_cause(int roll, int card, State next) const {
    if (!on_arrival_ || next.phase != kArriving) return next;
    using enum SquareType;
    const SquareType type = board_.squares[next.square].type;
    if (type == utility || type == chance || type == chest) next.roll = roll;
    next.card = card;
    return next;
  }

  const Card* card_of(const State& state) const {
    const auto in_chest = state.card - std::ssize(board_.chance);
    if (state.card < 0) return nullptr;
    return in_chest < 0 ? &board_.chance[state.card] : &board_.chest[in_chest];
  }

  void start_turn(const State& state, Builder& node) const {
    node.tick();
    node.record({{MonopolyTurns::kPosition, state.square}});
    const State stays = {kRolling, state.square, 0, state.tries};
    if (state.square != board_.in_jail()) return node.chance(stays);
    node.with_chance({kRolling, board_.jail}, chance_of_choice(policy_, state.tries, true));
    node.with_chance(stays, chance_of_choice(policy_, state.tries, false));
  }

  void roll(const State& state, Builder& node) const {
    for (int sum = 2; sum <= 2 * game_.sides; ++sum) {
      const int ways = game_.sides - std::abs(sum - game_.sides - 1);
      const int as_double = sum % 2 == 0 ? 1 : 0;
      node.chance(with_cause(sum, -1, after_double(state, sum)),
                  static_cast<std::uint32_t>(as_double));
      node.chance(with_cause(sum, -1, after_plain_roll(state, sum)),
                  static_cast<std::uint32_t>(ways - as_double));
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
      draw(board_.chance, 0, state, node);
    } else if (type == SquareType::chest && game_.cards) {
      draw(board_.chest, static_cast<int>(board_.chance.size()), state, node);
    } else {
      if (on_arrival_) node.record(on_arrival_(state.square, state.roll, card_of(state)));
      node.chance({kResting, state.square, state.doubles});
    }
  }

  void draw(const std::vector<Card>& deck, int number, const State& state, Builder& node) const {
    for (const Card& card : deck) node.chance(with_cause(state.roll, number++, obey(card, state)));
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
  const ArrivalRecord& on_arrival_;
};

}  // namespace

Number chance_of_choice(const JailPolicy& policy, int tries, bool pays) {
  Number chance;
  EnumeratingRng rng;
  do {
    if (policy({tries}, rng) == pays) chance += share_of(Number::whole(1), rng);
  } while (rng.next());
  return chance;
}

Graph movement_graph(const MonopolyTurns& game, const JailPolicy& policy, int tries,
                     const ArrivalRecord& on_arrival) {
  Graph graph =
      Builder({kTurnStarts, game.start, 0, tries}, Chain(game, policy, on_arrival)).take();
  graph.clock = static_cast<std::uint32_t>(game.turns);
  return graph;
}

Graph movement_from_jail(const MonopolyTurns& game, const JailPolicy& policy, int tries,
                         bool pays) {
  const State start = pays ? State{kFirstTurnStarts, game.board.jail}
                           : State{kFirstTurnStarts, game.board.in_jail(), 0, tries};
  Graph graph = Builder(start, Chain(game, policy, {})).take();
  graph.clock = static_cast<std::uint32_t>(game.turns);
  return graph;
}

void refuse_endless_turns(const Graph& movement, const Setup& setup) {
  if (always_ends(movement)) return;
  throw NeverEnds(setup.rules.at("board").place,
                  "on this board a turn may never end: every card of a deck leads to another "
                  "card square. Add a card that does not");
}

}  // namespace alea::exact
