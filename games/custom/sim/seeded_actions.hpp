// The dice and the choices of one game of a run.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

#include "games/custom/behavioural_strategy.hpp"
#include "games/custom/seated.hpp"
#include "games/custom/sorted_roll.hpp"
#include "sim/dice.hpp"

namespace alea::sim {

// The dice of a user's game are not known in advance, so each die takes its own draw, from a range
// that most numbers of sides divide. Every number up to 16 divides this one.
inline constexpr std::uint32_t kCustomDrawWidth = 720'720;

// A die with more sides than this is rolled in two parts: which block of so many, and which side
// of that block. If the die has no such side, both are rolled again.
inline constexpr int kSidesInABlock = 1001;
inline int blocks_in(int sides) { return (sides + kSidesInABlock - 1) / kSidesInABlock; }

// The smallest number from `sides` up that divides the width. The caller rolls a die of that size,
// and rolls again on a face above `sides`.
inline std::uint32_t covering_sides(int sides) {
  static constexpr auto kBySides = [] {
    std::array<std::uint16_t, kSidesInABlock + 1> covers{};
    for (std::uint16_t cover = 1, covered = 0; covered <= kSidesInABlock; ++cover) {
      while (kCustomDrawWidth % cover == 0 && covered <= cover) covers[covered++] = cover;
    }
    return covers;
  }();
  return kBySides[sides];
}

class SeededActions : public ActionSource {
 public:
  SeededActions(const SeatedGame& seated, std::uint64_t seed, std::uint64_t game)
      : seats_(seated.seats()),
        seed_(seed),
        streams_(seed, Streams::kDice),
        dice_(generator_of(streams_, game)),
        strategies_(seed, game) {}

  void begin_game(std::uint64_t game) {
    dice_ = generator_of(streams_, game);
    strategies_ = AuxiliaryStream(seed_, game);
    memories_ = {};
  }

  int roll(const Items& faces) override { return below(static_cast<int>(faces.count)) + 1; }
  int pick(const Weights& weights) override {
    return weights.draw([this](int slots) { return below(slots); });
  }

  void roll_dice(const Items& die, std::span<int> faces) override {
    const auto sides = static_cast<int>(die.count);
    const std::uint32_t cover = covering_sides(sides);
    roll_in_order(faces, [&] { return roll(cover, sides); });
  }

  // The same cards as the general way gives, without making weights for each.
  void draw(std::span<const double> deck, std::span<int> cards) override {
    const double total = std::accumulate(deck.begin(), deck.end(), 0.0);
    const auto lasting = std::ranges::count_if(
        deck, [&](double count) { return count >= static_cast<double>(cards.size()); });
    if (!Weights::has_unit_slots(total, static_cast<double>(lasting)))
      return ActionSource::draw(deck, cards);
    left_.assign(deck.begin(), deck.end());
    for (int slots = static_cast<int>(total); int& card : cards) {
      card = 0;
      for (int slot = below(slots--); const int count : left_) card += (slot -= count) >= 0 ? 1 : 0;
      --left_[card];
    }
    std::ranges::sort(cards);
  }

  int choose(const Question& question) override {
    const CustomPolicy& policy = seats_[question.seat];
    if (policy.choose) return policy.choose(question, strategies_);
    return policy.strategy
               ? policy.strategy->choose(question, memories_[question.seat], strategies_)
               : strategies_.below(static_cast<int>(question.options.count));
  }

 private:
  static constexpr Draw kDraw{kCustomDrawWidth};

  int below(int sides) {
    return sides <= kSidesInABlock ? roll(covering_sides(sides), sides) - 1 : in_two_parts(sides);
  }

  [[gnu::noinline]] int in_two_parts(int sides) {
    for (;;) {
      const int block = below(blocks_in(sides));
      if (const int side = (block * kSidesInABlock) + below(kSidesInABlock); side < sides)
        return side;
    }
  }

  // The dice of a table's steps, one word for each. With this draw known, nothing is looked up.
  int roll(std::uint32_t cover, int sides) {
    static_assert(kDraw.steps == 1);
    for (;;) {
      std::uint32_t word = accepted_word(dice_, kDraw.whole);
      if (const auto digit = static_cast<int>(take_digit(word, cover)); digit < sides)
        return digit + 1;
    }
  }

  std::span<const CustomPolicy> seats_;
  std::uint64_t seed_;
  Streams streams_;
  pcg32 dice_;
  AuxiliaryStream strategies_;
  std::array<Memory, 2> memories_{};  // no strategy is solved for more seats
  std::vector<int> left_;             // of a deck
};

}  // namespace alea::sim
