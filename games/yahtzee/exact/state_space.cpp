#include "games/yahtzee/exact/state_space.hpp"

#include <algorithm>
#include <bit>
#include <bitset>
#include <map>

namespace alea::exact::yahtzee {

Abstraction abstraction_for_rules(const Yahtzee& game) {
  return {game.upper_bonus > 0 ? Abstraction::Upper::need : Abstraction::Upper::nothing,
          game.yahtzee_bonus > 0};
}

std::vector<int> upper_sums(BoxSet boxes) {
  std::bitset<kMostUpper + 1> possible(1);
  for (int face = 1; face <= kFaces; ++face) {
    for (int die = 0; die < kDice && has(boxes, face - 1); ++die) possible |= possible << face;
  }
  std::vector<int> sums;
  for (int sum = 0; sum <= kMostUpper; ++sum) {
    if (possible[sum]) sums.push_back(sum);
  }
  return sums;
}

StateSpace::StateSpace(const Yahtzee& game, const Scorecard& start, const Abstraction& abstraction)
    : start_(start),
      scorable_(abstraction.yahtzee_scored ? start.open & only(game.yahtzee_box) : 0),
      turns_(std::popcount(start.open) + 1) {
  std::size_t columns = 0;
  for (BoxSet open = 0; open <= kUpperBoxes; ++open) {
    if ((open & ~start.open) != 0) continue;
    add_columns(game, open, abstraction.upper, columns);
    columns += totals_[open].size();
  }
  for (BoxSet open = 0; open <= start.open; ++open) {
    if ((open & ~start.open) != 0) continue;
    turns_[std::popcount(start.open & ~open)].push_back(open);
    if ((open & kUpperBoxes) != 0) continue;
    const std::size_t lower = 2 * (open >> unsigned{kFaces});
    index_.lower[lower] = static_cast<std::uint32_t>(index_.size);
    if (splits_on_yahtzee(open)) index_.size += columns;
    index_.lower[lower + 1] = static_cast<std::uint32_t>(index_.size);
    index_.size += columns;
  }
}

void StateSpace::add_columns(const Yahtzee& game, BoxSet upper_open, Abstraction::Upper abstraction,
                             std::size_t first) {
  const std::vector<int> to_come = upper_sums(upper_open);
  std::map<int, std::size_t> columns;
  for (const int since : upper_sums(start_.open & ~upper_open)) {
    const int total = start_.upper + since;
    int mark = abstraction == Abstraction::Upper::total ? total : 0;
    if (abstraction == Abstraction::Upper::need) {
      const auto enough = std::ranges::lower_bound(to_come, game.upper_target - total);
      mark = enough == to_come.end() ? 0 : *enough;
    }
    const auto [column, is_new] = columns.try_emplace(mark, first + columns.size());
    if (is_new) totals_[upper_open].push_back(total);
    index_.upper[total][upper_open] = static_cast<std::uint16_t>(column->second);
  }
}

std::vector<Scorecard> StateSpace::block(BoxSet open) const {
  const std::vector<int>& totals = totals_[open & kUpperBoxes];
  std::vector<Scorecard> cards;
  cards.reserve(2 * totals.size());
  for (const int total : totals) cards.push_back({open, total, start_.yahtzee_scored});
  if (splits_on_yahtzee(open)) {
    for (const int total : totals) cards.push_back({open, total, true});
  }
  return cards;
}

}  // namespace alea::exact::yahtzee
