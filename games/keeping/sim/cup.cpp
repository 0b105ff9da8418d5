#include "games/keeping/sim/cup.hpp"

#include <cmath>
#include <limits>

namespace alea::sim {

GeneralCup::GeneralCup(int dice, Die die)
    : dice_(dice), die_(std::move(die)), width_(die_.total_weight()) {
  constexpr std::uint64_t kWidestDraw = 1U << 24U;  // at most one word in 256 is rejected
  while (per_draw_ < dice && std::uint64_t{width_} * die_.total_weight() <= kWidestDraw) {
    width_ *= die_.total_weight();
    ++per_draw_;
  }
}

bool NumberedCup::holds(int dice, const Die& die) {
  constexpr int kMostNumberedDice = 6;
  constexpr double kMostHands = 2048;
  return die.fair() && dice <= kMostNumberedDice &&
         die.sides() <= std::numeric_limits<std::uint8_t>::max() &&
         std::pow(die.sides(), dice) <= std::numeric_limits<std::uint16_t>::max() &&
         HandIndex::count(dice, die.sides() + 1) <= kMostHands;
}

NumberedCup::NumberedCup(int dice, const Die& die)
    : subsets_(std::size_t{1} << static_cast<unsigned>(dice)) {
  const HandIndex index(dice, die.sides());
  const std::uint32_t hands = index.first(dice + 1);
  first_full_ = index.first(dice);
  for (std::uint32_t held = 0; held < hands; ++held) hands_.push_back(index.hand(held));

  // A hand's outcomes are those of the hands with one more die, face by face.
  rolls_.resize(hands);
  for (std::uint32_t held = hands; held-- > 0;) {
    rolls_[held] = {static_cast<std::uint32_t>(rolled_.size()),
                    handful(dice - hands_[held].size(), die.sides())};
    if (held >= first_full_) rolled_.push_back(static_cast<Held>(held));
    for (int face = 1; face <= die.sides() && held < first_full_; ++face) {
      Hand larger = hands_[held];
      larger.add(face);
      const Roll rest = rolls_[index.number(larger)];
      for (std::uint32_t outcome = 0; outcome < rest.dice.outcomes; ++outcome)
        rolled_.push_back(rolled_[rest.first + outcome]);
    }
  }

  kept_.resize(hands * subsets_);
  for (std::size_t at = first_full_ * subsets_; at < kept_.size(); ++at) {
    kept_[at] = static_cast<Held>(index.number(hands_[at / subsets_].only(at % subsets_)));
  }
}

}  // namespace alea::sim
