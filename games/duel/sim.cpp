#include "games/duel/sim.hpp"

#include <fmt/format.h>

#include <numeric>

#include "games/keeping/sim/cup.hpp"

namespace alea::sim {
namespace {

auto sum_fact(const auto& cup) {
  return cup.fact([](const Hand& hand) { return std::accumulate(hand.begin(), hand.end(), 0); });
}

// A step is one roll and the keep that follows it.
template <class Cup>
class DuelRules {
 public:
  struct State {
    int round = 1;
    int lead = 0;            // of the seat to roll; at the end, of the first seat
    int target = 0;          // the starter's sum, once it is known
    std::uint16_t seat = 0;  // the one to roll
    std::uint16_t rolls_made = 0;
    Cup::Held held{};
    std::uint16_t note = 0;
  };

  DuelRules(const Duel& game, std::vector<DuelPolicy> policies, Cup cup)
      : game_(game),
        policies_(std::move(policies)),
        cup_(std::move(cup)),
        sum_of_(sum_fact(cup_)) {}

  std::uint32_t draw_width() const { return cup_.draw_width(); }
  State start() const { return {.seat = starter_of(1)}; }
  static bool over(const State& state) { return state.round == kOver; }

  template <class Dice, class Sink>
  void step(State& state, Dice& dice, Sink& sink) const {
    const int seat = state.seat;
    if (state.rolls_made == 0) sink.say([&] { return opening_words(state, seat); });
    cup_.roll(state.held, dice);
    const int rolls_left = game_.rolls - ++state.rolls_made;
    if (rolls_left == 0) {
      end_turn(state, seat, sink);
      return;
    }
    const DuelSituation at = {.turn = cup_.situation(state.held, rolls_left, state.note),
                              .round = state.round,
                              .lead = state.lead,
                              .target = state.target};
    const Keep keep = policies_[seat].keep(at, dice.rng());
    sink.say([&] {
      return fmt::format("  Roll {}: {}, keeps {}.", state.rolls_made,
                         to_string(cup_.hand(state.held)),
                         to_string(cup_.hand(state.held).only(keep.dice)));
    });
    cup_.keep(state.held, keep.dice);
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
  static constexpr int kOver = 0;  // in place of a round

  std::uint16_t starter_of(int round) const {
    if (game_.seats == 1) return 0;
    const int turns =
        game_.last_responder ? *game_.last_responder + 1 + game_.rounds - round : round - 1;
    return static_cast<std::uint16_t>(turns % 2);
  }

  static void pass_to(int seat, State& state) {
    if (seat != state.seat) state.lead = -state.lead;
    state.seat = static_cast<std::uint16_t>(seat);
  }

  std::string opening_words(const State& state, int seat) const {
    if (game_.seats == 1) return "A single turn.";
    if (state.target == 0) return fmt::format("Round {}: seat {} starts.", state.round, seat + 1);
    return fmt::format("Seat {} responds, with {} to beat.", seat + 1, state.target);
  }

  template <class Sink>
  void end_turn(State& state, int seat, Sink& sink) const {
    const int sum = sum_of_(state.held);
    sink.say([&] {
      return fmt::format("  Roll {}: {}, a sum of {}.", state.rolls_made,
                         to_string(cup_.hand(state.held)), sum);
    });
    state.held = {};
    state.rolls_made = 0;
    state.note = 0;
    if (state.target == 0) {
      state.target = sum;
      pass_to(1 - seat, state);
      if (game_.seats == 1) state.round = kOver;
      return;
    }
    const int gain = int{sum > state.target} - int{sum < state.target};
    sink.say([&] {
      if (gain == 0) return fmt::format("Round {} is drawn.", state.round);
      return fmt::format("Seat {} wins round {}.", (gain > 0 ? seat : 1 - seat) + 1, state.round);
    });
    state.lead += gain;
    state.target = 0;
    state.round = state.round < game_.rounds ? state.round + 1 : kOver;
    pass_to(state.round == kOver ? 0 : starter_of(state.round), state);
  }

  Duel game_;
  std::vector<DuelPolicy> policies_;
  Cup cup_;
  decltype(sum_fact(cup_)) sum_of_;
};

}  // namespace

std::unique_ptr<Simulator> simulator(const Duel& game, const std::vector<DuelPolicy>& policies,
                                     const Measures& measures) {
  const auto rules_with = [&](auto cup) { return DuelRules(game, policies, std::move(cup)); };
  return simulator_with_a_cup(game.dice, Die(game.sides), rules_with, measures);
}

}  // namespace alea::sim
