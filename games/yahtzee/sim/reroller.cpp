#include "alea/sim/games/yahtzee/reroller.hpp"

namespace alea::sim::yahtzee {

Reroller::Reroller() {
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

}  // namespace alea::sim::yahtzee
