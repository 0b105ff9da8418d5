#include "games/yahtzee/sim/sim.hpp"

#include <fmt/format.h>

#include <bit>
#include <stdexcept>

#include "games/yahtzee/sim/players.hpp"
#include "sim/dice.hpp"
#include "sim/lockstep.hpp"

namespace alea::sim {
namespace yahtzee {
namespace {

[[noreturn]] void refuse_choice() {
  throw std::logic_error("a strategy chose a box that the rules forbid");
}

// A look-up table from a hand, the dice kept and the faces rolled to the new hand.
class Reroller {
 public:
  Reroller() {
    std::array<std::uint16_t, kKeeps> starts{};
    for (int kept = 0; kept < kKeeps; ++kept) {
      starts[kept] = static_cast<std::uint16_t>(hands_.size());
      const Handful rest = handful(kDice - dice_numbered(kept).size(), kFaces);
      for (int outcome = 0; outcome < rest.outcomes; ++outcome) {
        Hand hand = dice_numbered(kept);
        for (int digits = outcome; hand.size() < kDice; digits /= kFaces) {
          hand.add((digits % kFaces) + 1);
        }
        hands_.push_back(static_cast<std::uint8_t>(number_of(hand) - kParts));
      }
    }
    for (int subset = 0; subset < kSubsets; ++subset) {
      rolled_[subset] = handful(kDice - static_cast<int>(KeptDice(subset).count()), kFaces);
      for (int hand = 0; hand < kHands; ++hand) {
        first_[hand][subset] = starts[number_of(dice_of(hand).only(subset))];
      }
    }
  }

  std::uint32_t draw_width() const { return rolled_[0].outcomes; }

  template <class Dice>
  int roll_all(Dice& dice) const {
    return hands_[dice.roll(rolled_[0])];
  }

  template <class Dice>
  int roll(int hand, int subset, Dice& dice) const {
    return hands_[first_[hand][subset] + dice.roll(rolled_[subset])];
  }

 private:
  std::array<Handful, kSubsets> rolled_{};
  std::array<std::array<std::uint16_t, kSubsets>, kHands> first_{};  // places in `hands_`
  std::vector<std::uint8_t> hands_;  // for each keep in turn, by the outcome of the rest
};

template <class Player>
class YahtzeeRules {
 public:
  struct State : Position<typename Player::TurnCache> {
    int score;
  };

  YahtzeeRules(const Yahtzee& game, Player player)
      : game_(game), scorer_(game), player_(std::move(player)) {}

  std::uint32_t draw_width() const { return reroller_.draw_width(); }
  std::size_t draws() const { return std::popcount(game_.in_play) * game_.rolls; }
  State start() const { return {{.card = {.open = game_.in_play}}}; }

  // Each step ends on a roll, so that the next choice can be prefetched while other games play.
  template <class Games>
  void play(Games& games) const {
    const Stage first = player_.stage(game_.rolls - 1);
    games.draw_and_step(
        [&](State& state, auto& dice, auto& sink) { begin_turn(first, state, dice, sink); });
    for (int turns_left = std::popcount(game_.in_play) - 1;; --turns_left) {
      if constexpr (requires { player_.plan(games.states()); }) player_.plan(games.states());
      for (int rolls_left = game_.rolls - 1; rolls_left > 0; --rolls_left) {
        games.draw_and_step(
            [this, now = player_.stage(rolls_left), next = player_.stage(rolls_left - 1)](
                State& state, auto& dice, auto& sink) {
              this->roll_again(now, next, state, dice, sink);
            });
      }
      if (turns_left == 0) break;
      games.draw_and_step([this, first](State& state, auto& dice, auto& sink) {
        this->fill_a_box(state, dice.rng(), sink);
        this->begin_turn(first, state, dice, sink);
      });
    }
    games.each([&](State& state, auto& dice, auto& sink) {
      fill_a_box(state, dice.rng(), sink);
      finish(state, sink);
    });
  }

 private:
  using Stage = Player::Stage;

  template <class Dice, class Sink>
  void begin_turn(Stage next, State& state, Dice& dice, Sink& sink) const {
    sink.say([&] { return heading(state); });
    state.cache = player_.cache(state.card);
    state.hand = reroller_.roll_all(dice);
    __builtin_prefetch(player_.address(next, state));
  }

  template <class Dice, class Sink>
  void roll_again(Stage now, Stage next, State& state, Dice& dice, Sink& sink) const {
    const int subset = player_.choose(now, state, scorer_, dice.rng());
    sink.say([&] { return rolled(state, "keeps " + to_string(dice_of(state.hand).only(subset))); });
    state.hand = reroller_.roll(state.hand, subset, dice);
    __builtin_prefetch(player_.address(next, state));
  }

  template <class Sink>
  void fill_a_box(State& state, Rng& rng, Sink& sink) const {
    const int box = player_.choose(player_.stage(0), state, scorer_, rng);
    if (!has(state.card.open, box)) refuse_choice();
    if (scorer_.is_five_alike(state.hand)) [[unlikely]] {
      return fill_with_five_alike(box, state, sink);
    }
    enter_score(scorer_.ordinary_points(state.hand, box), box, state, sink);
  }

  template <class Sink>
  [[gnu::noinline]] void fill_with_five_alike(int box, State& state, Sink sink) const {
    Scorecard& card = state.card;
    const int points = scorer_.points(state.hand, card.open, box);
    if (points == kBarred) refuse_choice();
    enter_score(points, box, state, sink);
    if (card.yahtzee_scored && game_.yahtzee_bonus > 0) {
      sink.say([&] { return fmt::format("  An extra Yahtzee earns {}.", game_.yahtzee_bonus); });
      sink.add(Yahtzee::kYahtzeeBonuses, 1);
      state.score += game_.yahtzee_bonus;
    }
    if (box == game_.yahtzee_box) card.yahtzee_scored = true;
  }

  template <class Sink>
  void enter_score(int points, int box, State& state, Sink& sink) const {
    sink.say([&] {
      return rolled(state, fmt::format("scores {} in {}", points, game_.boxes[box].name));
    });
    sink.add(Yahtzee::kBoxPoints + box, points);
    state.score += points;
    state.card.open ^= only(box);
    state.card.upper += points * int{box < kFaces};
  }

  template <class Sink>
  void finish(const State& state, Sink& sink) const {
    const bool bonus = game_.upper_bonus > 0 && state.card.upper >= game_.upper_target;
    const std::int64_t score = state.score + (int{bonus} * game_.upper_bonus);
    sink.add(Yahtzee::kScore, score);
    sink.add(Yahtzee::kScoreSquared, score * score);
    sink.add(Yahtzee::kUpperBonus, int{bonus});
    sink.say([&] {
      return fmt::format("An upper total of {} earns {}. The final score is {}.", state.card.upper,
                         bonus ? fmt::format("{} more", game_.upper_bonus) : "no bonus", score);
    });
  }

  std::string heading(const State& state) const {
    const int turn = std::popcount(game_.in_play & ~state.card.open) + 1;
    return fmt::format("Turn {}, with {} and an upper total of {}:", turn,
                       counted(state.score, "point"), state.card.upper);
  }

  static std::string rolled(const State& state, const std::string& then) {
    return fmt::format("  Rolls {}, {}.", to_string(dice_of(state.hand)), then);
  }

  Yahtzee game_;
  Scorer scorer_;
  Reroller reroller_;
  Player player_;
};

}  // namespace
}  // namespace yahtzee

std::unique_ptr<Simulator> simulator(const Yahtzee& game, const YahtzeePolicy& policy,
                                     const Measures& measures) {
  using yahtzee::YahtzeeRules;
  if (policy.planner) {
    return make_lockstep_simulator(YahtzeeRules(game, yahtzee::PlanningPlayer(policy.planner)),
                                   measures);
  }
  if (policy.table) {
    return make_lockstep_simulator(YahtzeeRules(game, yahtzee::TablePlayer(*policy.table)),
                                   measures);
  }
  return make_lockstep_simulator(
      YahtzeeRules(game, yahtzee::CallbackPlayer(policy.callback, game.rolls)), measures);
}

}  // namespace alea::sim
