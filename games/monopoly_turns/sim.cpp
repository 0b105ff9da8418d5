#include "games/monopoly_turns/sim.hpp"

#include <fmt/format.h>

#include <numeric>

namespace alea::sim {
namespace {

constexpr int kDoublesToJail = 3;
constexpr int kTriesInJail = 3;

Die deck_die(const std::vector<Card>& deck) {
  return Die(std::max(1, static_cast<int>(deck.size())));
}

// A step is a roll or the drawing of one card, which keeps a table's rows narrow. The clock counts
// turns.
class MonopolyTurnsRules {
 public:
  struct State {
    int square = 0;
    int doubles = 0;  // rolled so far in this turn; the turn goes on only after a double
    int tries = 0;    // failed in jail
    int owes_card = 0;
  };

  MonopolyTurnsRules(const MonopolyTurns& game, JailPolicy policy)
      : game_(game),
        leaves_jail_(std::move(policy)),
        die_(game.sides),
        chance_(deck_die(game.board.chance)),
        chest_(deck_die(game.board.chest)) {}

  std::uint32_t draw_width() const {
    const std::uint32_t roll = die_.total_weight() * die_.total_weight();
    return std::lcm(roll, std::lcm(chance_.total_weight(), chest_.total_weight()));
  }
  std::uint32_t clock() const { return static_cast<std::uint32_t>(game_.turns); }
  State start() const { return {.square = game_.start}; }
  static bool over(const State& /*state*/) { return false; }

  template <class Dice, class Sink>
  void step(State& state, Dice& dice, Sink& sink) const {
    if (state.owes_card != 0) {
      draw_card(state, dice, sink);
      return;
    }
    if (state.doubles == 0) sink.say([&] { return fmt::format("Turn {}.", sink.ticks + 1); });
    if (state.square == board().in_jail() && leaves_jail_({state.tries}, dice.rng())) {
      sink.say([] { return "  Pays to leave jail."; });
      state = {.square = board().jail};
    }
    const int first = dice.roll(die_);
    const int second = dice.roll(die_);
    sink.say([&] { return fmt::format("  Rolls {} and {}.", first, second); });
    if (state.square == board().in_jail()) {
      try_for_doubles(state, first, second, sink);
    } else {
      roll_freely(state, first, second, sink);
    }
  }

  template <class Sink>
  void finish(const State& state, Sink& sink) const {
    sink.add(MonopolyTurns::kPosition, state.square);
  }

 private:
  const Board& board() const { return game_.board; }

  template <class Sink>
  void roll_freely(State& state, int first, int second, Sink& sink) const {
    state.doubles = game_.doubles && first == second ? state.doubles + 1 : 0;
    if (state.doubles == kDoublesToJail) {
      sink.say([] { return "  That is a third double."; });
      go_to_jail(state, sink);
    } else {
      arrive(state, state.square + first + second, sink);
    }
  }

  template <class Sink>
  void try_for_doubles(State& state, int first, int second, Sink& sink) const {
    const bool freed = first == second;
    if (!freed && ++state.tries < kTriesInJail) {
      rest(state, sink);
      return;
    }
    sink.say([&] { return freed ? "  The double frees it." : "  Pays after a third failed try."; });
    state = {.doubles = freed && game_.doubles && game_.jail_doubles_roll_again ? 1 : 0};
    arrive(state, board().jail + first + second, sink);
  }

  template <class Dice, class Sink>
  void draw_card(State& state, Dice& dice, Sink& sink) const {
    state.owes_card = 0;
    const Card& card = board().squares[state.square].type == SquareType::chance
                           ? board().chance[dice.roll(chance_) - 1]
                           : board().chest[dice.roll(chest_) - 1];
    sink.say([&] {
      return fmt::format("  On {} ({}) draws \"{}\".", board().name_of(state.square), state.square,
                         card.name);
    });
    switch (card.move) {
      case Card::Move::none:
        return rest(state, sink);
      case Card::Move::to:
        return arrive(state, card.square, sink);
      case Card::Move::to_next:
        return arrive(state, next_of_type(card.next, state.square), sink);
      case Card::Move::back:
        return arrive(state, state.square + board().size() - card.steps, sink);
      case Card::Move::to_jail:
        return go_to_jail(state, sink);
    }
  }

  int next_of_type(SquareType type, int square) const {
    do square = (square + 1) % board().size();
    while (board().squares[square].type != type);
    return square;
  }

  template <class Sink>
  void arrive(State& state, int square, Sink& sink) const {
    while (square >= board().size()) square -= board().size();
    state.square = square;
    const SquareType type = board().squares[square].type;
    if (game_.go_to_jail && type == SquareType::go_to_jail) {
      sink.say([&] { return fmt::format("  Reaches {} ({}).", board().name_of(square), square); });
      go_to_jail(state, sink);
    } else if (game_.cards && (type == SquareType::chance || type == SquareType::chest)) {
      state.owes_card = 1;
    } else {
      rest(state, sink);
    }
  }

  template <class Sink>
  void go_to_jail(State& state, Sink& sink) const {
    state = {.square = board().in_jail()};
    rest(state, sink);
  }

  template <class Sink>
  void rest(const State& state, Sink& sink) const {
    sink.say([&] {
      return fmt::format("  Lands on {} ({}).", board().name_of(state.square), state.square);
    });
    sink.add(MonopolyTurns::kRolls, 1);
    sink.add(MonopolyTurns::kLandings + state.square, 1);
    if (state.doubles == 0) sink.tick();
  }

  MonopolyTurns game_;
  JailPolicy leaves_jail_;
  Die die_;
  Die chance_;
  Die chest_;
};

}  // namespace

std::unique_ptr<Simulator> simulator(const MonopolyTurns& game, const JailPolicy& policy,
                                     const Measures& measures) {
  return make_simulator(MonopolyTurnsRules(game, policy), measures);
}

}  // namespace alea::sim
