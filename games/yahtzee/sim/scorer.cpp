#include "games/yahtzee/sim/scorer.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

namespace alea::sim::yahtzee {
namespace {

// Walks the sorted dice from the top, so each group takes the highest face that can make it.
std::optional<int> sum_of_groups(const Hand& dice, const std::vector<int>& groups) {
  std::vector<int> left(dice.begin(), dice.end());
  int sum = 0;
  for (const int size : groups) {
    int top = static_cast<int>(left.size()) - 1;
    while (top >= size - 1 && left[top] != left[top - size + 1]) --top;
    if (top < size - 1) return std::nullopt;
    const int face = left[top];
    sum += size * face;
    std::erase(left, face);
  }
  return sum;
}

bool makes_run(const Hand& dice, const Box& box) {
  int first = 0;
  int last = -1;
  for (const int face : dice) {
    if (face > last + 1) first = face;
    last = face;
    if (last - first + 1 >= box.run && (box.run_from == 0 || box.run_from == first)) return true;
  }
  return false;
}

int payment(const Box& box, const Hand& dice, int matching) {
  if (box.pays == Box::Pays::fixed) return box.points;
  return box.pays == Box::Pays::all_dice ? std::accumulate(dice.begin(), dice.end(), 0) : matching;
}

int points_by_the_rule(const Box& box, const Hand& dice) {
  if (box.face > 0) return box.face * static_cast<int>(std::ranges::count(dice, box.face));
  const auto matching = sum_of_groups(dice, box.groups);
  return matching && makes_run(dice, box) ? payment(box, dice, *matching) : 0;
}

int joker_points(const Box& box, const Hand& dice) {
  return payment(box, dice, dice[0] * std::accumulate(box.groups.begin(), box.groups.end(), 0));
}

}  // namespace

Scorer::Scorer(const Yahtzee& game)
    : boxes_(game.boxes), yahtzee_box_(game.yahtzee_box), joker_(game.joker) {
  for (int hand = 0; hand < kHands; ++hand) {
    const Hand& dice = dice_of(hand);
    for (int box = 0; box < game.box_count(); ++box) {
      hands_[hand].points[box] = static_cast<std::uint8_t>(points_by_the_rule(boxes_[box], dice));
    }
    hands_[hand].yahtzee_face = static_cast<std::uint8_t>(dice[0] == dice[kDice - 1] ? dice[0] : 0);
  }
}

Points Scorer::all_points(int hand, BoxSet open) const {
  Points all;
  for (int box = 0; box < kMostBoxes; ++box) all[box] = points(hand, open, box);
  return all;
}

int Scorer::points_as_extra_yahtzee(int hand, BoxSet open, int box) const {
  const int own_box = hands_[hand].yahtzee_face - 1;
  const bool is_lower = boxes_[box].face == 0;
  if (joker_ == Yahtzee::Joker::forced) {
    if (has(open, own_box) && box != own_box) return kBarred;
    if (!has(open, own_box) && !is_lower && (open & ~kUpperBoxes) != 0) return kBarred;
  }
  const bool is_joker = joker_ != Yahtzee::Joker::none && is_lower && !has(open, own_box);
  return is_joker ? joker_points(boxes_[box], dice_of(hand)) : hands_[hand].points[box];
}

}  // namespace alea::sim::yahtzee
