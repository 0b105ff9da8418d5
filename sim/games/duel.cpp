#include "alea/sim/games/duel.hpp"

#include <fmt/core.h>

#include <numeric>

#include "alea/sim/games/roller.hpp"

namespace alea::sim {
namespace {

// A step is one roll and the keep that follows it.
class DuelRules {
 public:
  struct State {
    int round = 1;
    int lead = 0;    // the first seat's
    int target = 0;  // the starter's sum, once it is known
    int rolls_made = 0;
    Hand hand;
    std::uint16_t note = 0;
  };

  DuelRules(const Duel& game, std::vector<DuelPolicy> policies)
      : game_(game), policies_(std::move(policies)), roller_(game.dice, Die(game.sides)) {}

  std::uint32_t draw_width() const { return roller_.draw_width(); }
  static State start() { return {}; }
  bool over(const State& state) const {
    return game_.seats == 1 ? state.target > 0 : state.round > game_.rounds;
  }

  template <class Dice, class Sink>
  void step(State& state, Dice& dice, Sink& sink) const {
    const int seat = seat_to_roll(state);
    if (state.rolls_made == 0) sink.say([&] { return opening_words(state, seat); });
    roller_.roll(state.hand, dice);
    const int rolls_left = game_.rolls - ++state.rolls_made;
    if (rolls_left == 0) {
      end_turn(state, seat, sink);
      return;
    }
    const DuelSituation at = {.turn = {state.hand, rolls_left, state.note},
                              .round = state.round,
                              .lead = seat == 0 ? state.lead : -state.lead,
                              .target = state.target};
    const Keep keep = policies_[seat].keep(at, dice.luck());
    sink.say([&] {
      return fmt::format("  Roll {}: {}, keeps {}.", state.rolls_made, to_string(state.hand),
                         to_string(state.hand.only(keep.dice)));
    });
    state.hand.keep(keep.dice);
    state.note = static_cast<std::uint16_t>(keep.note);
  }

  template <class Sink>
  void finish(const State& state, Sink& sink) const {
    if (game_.seats == 1) {
      sink.add(Duel::kResult, state.target);
    } else if (state.lead == 0) {
      sink.add(Duel::kResult, Duel::kDrawn);
      sink.say([] { return "The match is drawn."; });
    } else {
      sink.add(Duel::kResult, state.lead > 0 ? Duel::kFirstSeatWins : Duel::kSecondSeatWins);
      sink.say([&] { return fmt::format("Seat {} wins the match.", state.lead > 0 ? 1 : 2); });
    }
  }

 private:
  int seat_to_roll(const State& state) const {
    if (game_.seats == 1) return 0;
    const int starter = game_.last_responder
                            ? (*game_.last_responder + 1 + game_.rounds - state.round) % 2
                            : (state.round - 1) % 2;
    return state.target == 0 ? starter : 1 - starter;
  }

  std::string opening_words(const State& state, int seat) const {
    if (game_.seats == 1) return "A single turn.";
    if (state.target == 0) return fmt::format("Round {}: seat {} starts.", state.round, seat + 1);
    return fmt::format("Seat {} responds, with {} to beat.", seat + 1, state.target);
  }

  template <class Sink>
  static void end_turn(State& state, int seat, Sink& sink) {
    const int sum = std::accumulate(state.hand.begin(), state.hand.end(), 0);
    sink.say([&] {
      return fmt::format("  Roll {}: {}, a sum of {}.", state.rolls_made, to_string(state.hand),
                         sum);
    });
    state.hand.keep({});
    state.rolls_made = 0;
    state.note = 0;
    if (state.target == 0) {
      state.target = sum;
      return;
    }
    const int gain = int{sum > state.target} - int{sum < state.target};
    sink.say([&] {
      if (gain == 0) return fmt::format("Round {} is drawn.", state.round);
      return fmt::format("Seat {} wins round {}.", (gain > 0 ? seat : 1 - seat) + 1, state.round);
    });
    state.lead += seat == 0 ? gain : -gain;
    state.target = 0;
    ++state.round;
  }

  Duel game_;
  std::vector<DuelPolicy> policies_;
  Roller roller_;
};

}  // namespace

std::unique_ptr<Simulator> simulator(const Duel& game, const std::vector<DuelPolicy>& policies,
                                     const Measures& measures) {
  return make_simulator(DuelRules(game, policies), measures);
}

}  // namespace alea::sim
