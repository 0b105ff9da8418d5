#include "alea/sim/games/yahtzee.hpp"

#include <fmt/core.h>

#include <bit>
#include <stdexcept>

#include "alea/sim/games/yahtzee/players.hpp"
#include "alea/sim/games/yahtzee/reroller.hpp"

namespace alea::sim {
namespace yahtzee {
namespace {

// A step acts on the dice showing and then rolls, so that it ends knowing which choice comes next.
template <class Player>
class YahtzeeRules {
 public:
  static constexpr bool kFitsNoTable = true;

  // At the start of a turn all the rolls are left, and the hand means nothing.
  struct State : Moment<typename Player::Note> {
    int score;
  };

  YahtzeeRules(const Yahtzee& game, Player player)
      : game_(game), scorer_(game), player_(std::move(player)) {}

  std::uint32_t draw_width() const { return reroller_.draw_width(); }
  static bool over(const State& state) { return state.card.open == 0; }
  void prefetch(const State& state) const { __builtin_prefetch(player_.address(state)); }

  State start() const {
    const Scorecard card{.open = game_.in_play};
    return {{card, 0, game_.rolls, player_.note(card)}, 0};
  }

  template <class Dice, class Sink>
  void step(State& state, Dice& dice, Sink& sink) const {
    int kept = 0;
    if (state.rolls_left == 0) {
      fill(player_.choose(state, scorer_, dice.luck()), state, sink);
      if (over(state)) return;
    } else if (state.rolls_left < game_.rolls) {
      kept = kept_by(player_.choose(state, scorer_, dice.luck()), state.hand);
      sink.say([&] { return rolled(state, "keeps " + to_string(dice_numbered(kept))); });
    }
    if (state.rolls_left == game_.rolls) sink.say([&] { return heading(state); });
    state.hand = reroller_.roll(kept, dice);
    --state.rolls_left;
  }

  template <class Sink>
  void finish(const State& state, Sink& sink) const {
    const bool bonus = game_.upper_bonus > 0 && state.card.upper >= game_.upper_target;
    const std::int64_t score = state.score + (bonus ? game_.upper_bonus : 0);
    sink.add(Yahtzee::kScore, score);
    sink.add(Yahtzee::kScoreSquared, score * score);
    sink.add(Yahtzee::kUpperBonus, int{bonus});
    sink.say([&] {
      return fmt::format("An upper total of {} earns {}. The final score is {}.", state.card.upper,
                         bonus ? fmt::format("{} more", game_.upper_bonus) : "no bonus", score);
    });
  }

 private:
  template <class Sink>
  void fill(int box, State& state, Sink& sink) const {
    Scorecard& card = state.card;
    const int points = scorer_.points(state.hand, card.open, box);
    if (points == kBarred) throw std::logic_error("a strategy chose a box that the rules forbid");
    sink.say([&] {
      return rolled(state, fmt::format("scores {} in {}", points, game_.boxes[box].name));
    });
    sink.add(Yahtzee::kBoxPoints + box, points);
    state.score += points;
    if (scorer_.is_extra_yahtzee(state.hand, card.open) && card.yahtzee_scored &&
        game_.yahtzee_bonus > 0) {
      sink.say([&] { return fmt::format("  An extra Yahtzee earns {}.", game_.yahtzee_bonus); });
      sink.add(Yahtzee::kYahtzeeBonuses, 1);
      state.score += game_.yahtzee_bonus;
    }
    card.open &= ~only(box);
    card.upper += points * int{box < kFaces};
    card.yahtzee_scored |= points * int{box == game_.yahtzee_box} > 0;
    state.rolls_left = game_.rolls;
    state.note = player_.note(card);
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
  if (policy.table) {
    return make_simulator(YahtzeeRules(game, yahtzee::TablePlayer(*policy.table)), measures);
  }
  return make_simulator(YahtzeeRules(game, yahtzee::AskingPlayer(policy.asked)), measures);
}

}  // namespace alea::sim
