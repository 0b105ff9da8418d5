#include "games/yahtzee/exact/hands.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace alea::exact::yahtzee {
namespace {

// One die at a time, a roll takes 210 x 6 additions.
void roll_on(const Hands& all, Chances& chances) {
  for (int part = 0; part < kParts; ++part) {
    if (chances[part] == 0) continue;
    const double each = std::exchange(chances[part], 0) / kFaces;
    for (const int larger : all.with_one_more[part]) chances[larger] += each;
  }
}

std::vector<std::uint16_t> keeps_of(const Hands& all, int hand) {
  const std::set<std::uint16_t> distinct(all.kept[hand].begin(), all.kept[hand].end());
  std::vector<std::uint16_t> keeps(distinct.begin(), distinct.end());
  std::ranges::sort(keeps, [](int a, int b) {
    const Hand& first = dice_numbered(a);
    const Hand& second = dice_numbered(b);
    if (first.size() != second.size()) return first.size() < second.size();
    return std::ranges::lexicographical_compare(first, second);
  });
  return keeps;
}

Hands relate_hands() {
  Hands all{};
  for (std::uint16_t number = 0; number < kKeeps; ++number) {
    for (const int face : dice_numbered(number)) ++all.counts[number][face - 1];
    for (int face = 1; face <= kFaces && number < kParts; ++face) {
      Hand dice = dice_numbered(number);
      dice.add(face);
      all.with_one_more[number][face - 1] = static_cast<std::uint16_t>(number_of(dice));
      all.with_one_less[number_of(dice)].push_back(number);
    }
  }
  Chances rolled = {1};
  roll_on(all, rolled);
  for (int hand = 0; hand < kHands; ++hand) {
    for (int subset = 0; subset < kSubsets; ++subset) {
      all.kept[hand][subset] = static_cast<std::uint16_t>(number_of(dice_of(hand).only(subset)));
    }
    all.keeps[hand] = keeps_of(all, hand);
    all.first_roll[hand] = rolled[kParts + hand];
  }
  return all;
}

}  // namespace

const Hands& hands() {
  static const Hands all = relate_hands();
  return all;
}

void roll_the_rest(Chances& chances) { roll_on(hands(), chances); }

}  // namespace alea::exact::yahtzee
