#include "alea/sim/games/yahtzee/reroller.hpp"

namespace alea::sim::yahtzee {

Reroller::Reroller() {
  for (int kept = 0; kept < kKeeps; ++kept) {
    const Handful dice = handful(kDice - dice_numbered(kept).size(), kFaces);
    rolls_[kept] = {dice, static_cast<std::uint16_t>(hands_.size())};
    for (int outcome = 0; outcome < dice.outcomes; ++outcome) {
      Hand hand = dice_numbered(kept);
      for (int digits = outcome; hand.size() < kDice; digits /= kFaces) {
        hand.add((digits % kFaces) + 1);
      }
      hands_.push_back(static_cast<std::uint8_t>(number_of(hand) - kParts));
    }
  }
}

}  // namespace alea::sim::yahtzee
