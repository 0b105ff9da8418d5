// The dice of a roll-and-keep turn. A game's rules are a template over either of two cups, which
// roll the same faces and have the same interface:
//
//   Held                     the dice on the table; none at first
//   roll(held, dice)         rolls the dice that were not kept
//   hand(held), situation(held, rolls_left, note), keep(held, kept)
//   fact(of_hand)            turns a function of a full hand into a function of a Held
//
// A roll consumes the random draws of a full hand, however many dice were kept, so that two
// strategies see the same draws (common random numbers).
#pragma once

#include <algorithm>
#include <vector>

#include "core/die.hpp"
#include "games/keeping/keep.hpp"
#include "sim/simulator.hpp"

namespace alea::sim {

// For any dice.
class GeneralCup {
 public:
  using Held = Hand;

  GeneralCup(int dice, Die die);

  std::uint32_t draw_width() const { return width_; }

  template <class Dice>
  void roll(Hand& hand, Dice& dice) const {
    for (int covered = 0; covered < dice_; covered += per_draw_) {
      if (covered > 0) dice.draw();
      for (int i = std::min(per_draw_, dice_ - hand.size()); i > 0; --i) hand.add(dice.roll(die_));
    }
  }

  static Hand hand(const Hand& held) { return held; }
  static KeepSituation situation(const Hand& held, int rolls_left, int note) {
    return {held, rolls_left, note};
  }
  static void keep(Hand& held, const KeptDice& kept) { held.keep(kept); }
  static auto fact(auto of_hand) { return of_hand; }

 private:
  int dice_;
  Die die_;
  std::uint32_t width_;
  int per_draw_ = 1;
};

// For a few fair dice. Every hand has a number, so that nothing is sorted or counted in play.
class NumberedCup {
 public:
  using Held = std::uint16_t;

  static bool holds(int dice, const Die& die);

  NumberedCup(int dice, const Die& die);

  std::uint32_t draw_width() const { return rolls_[0].dice.outcomes; }

  template <class Dice>
  void roll(Held& held, Dice& dice) const {
    const Roll& rest = rolls_[held];
    held = rolled_[rest.first + dice.roll(rest.dice)];
  }

  const Hand& hand(Held held) const { return hands_[held]; }

  KeepSituation situation(Held held, int rolls_left, int note) const {
    return {hands_[held], rolls_left, note, static_cast<int>(held - first_full_)};
  }

  void keep(Held& held, const KeptDice& kept) const {
    held = kept_[(held * subsets_) + (kept & KeptDice(subsets_ - 1)).to_ulong()];
  }

  auto fact(const auto& of_hand) const {
    std::vector<decltype(of_hand(Hand()))> facts(hands_.size());
    for (std::size_t held = first_full_; held < facts.size(); ++held)
      facts[held] = of_hand(hands_[held]);
    return [facts = std::move(facts)](Held held) { return facts[held]; };
  }

 private:
  struct Roll {
    std::uint32_t first;  // in `rolled_`
    Handful dice;
  };

  std::size_t subsets_;
  std::size_t first_full_;
  std::vector<Hand> hands_;
  std::vector<Roll> rolls_;
  std::vector<Held> rolled_;  // for each hand, by the outcome of the dice that it lacks
  std::vector<Held> kept_;    // for each hand, by the subset kept
};

// `rules_with(cup)` gives the rules.
std::unique_ptr<Simulator> simulator_with_a_cup(int dice, const Die& die, const auto& rules_with,
                                                const Measures& measures) {
  if (NumberedCup::holds(dice, die))
    return make_simulator(rules_with(NumberedCup(dice, die)), measures);
  return make_simulator(rules_with(GeneralCup(dice, die)), measures);
}

}  // namespace alea::sim
