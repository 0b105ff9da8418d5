#include "games/yahtzee/exact/passes.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace alea::exact::yahtzee {
namespace {

std::vector<Lists::Item> unlabelled(std::span<const std::uint16_t> places) {
  std::vector<Lists::Item> items;
  for (const std::uint16_t place : places) items.push_back({place, 0});
  return items;
}

// Each is labelled with a subset of the hand that keeps it.
std::vector<Lists::Item> labelled_keeps(int hand) {
  std::vector<Lists::Item> items = unlabelled(hands().keeps[hand]);
  const auto& kept = hands().kept[hand];
  for (auto& [keep, subset] : items) {
    subset = static_cast<std::uint16_t>(std::ranges::find(kept, keep) - kept.begin());
  }
  return items;
}

}  // namespace

Passes::Passes() {
  const Hands& all = hands();
  for (int part = kParts - 1; part >= 0; --part)
    roll.add(part, unlabelled(all.with_one_more[part]));

  // Grouping lists of equal length helps the branch predictor.
  std::vector<int> order(kKeeps - 1);
  std::iota(order.begin(), order.end(), 1);
  std::ranges::stable_sort(order, {}, [&](int keep) {
    return std::pair(dice_numbered(keep).size(), all.with_one_less[keep].size());
  });
  for (const int keep : order) {
    std::vector<std::uint16_t> places = all.with_one_less[keep];
    places.push_back(static_cast<std::uint16_t>(keep));
    drop_die.add(keep, unlabelled(places));
  }

  for (int hand = 0; hand < kHands; ++hand) keeps.add(kParts + hand, labelled_keeps(hand));
}

const Passes& passes() {
  static const Passes made;
  return made;
}

Lists offer_lists(const Scoring& scoring, BoxSet open) {
  Lists lists;
  lists.reserve(kHands, std::popcount(open));
  for (int hand = 0; hand < kHands; ++hand) {
    const Scoring::Offers offers = scoring.offers(hand, open);
    std::array<Lists::Item, kMostBoxes> entries{};
    std::size_t count = 0;
    for (int box = kMostBoxes - 1; box >= 0; --box) {
      entries[count] = {static_cast<std::uint16_t>(offers[box]), static_cast<std::uint16_t>(box)};
      count += std::size_t{offers[box] != kBarred};
    }
    lists.add(kParts + hand, std::span(entries).first(count));
  }
  return lists;
}

}  // namespace alea::exact::yahtzee
