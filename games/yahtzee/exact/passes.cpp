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

ShortOffers::ShortOffers(const Scoring& scoring, BoxSet open) {
  constexpr std::uint16_t kBestZero = kKeeps - 1;
  const auto is_zero = [&](int entry) {
    return scoring.entries()[entry].points == 0 && !scoring.entries()[entry].is_extra_yahtzee;
  };
  std::vector<std::uint16_t> all_zeros;
  for (int entry = 0; entry < std::ssize(scoring.entries()); ++entry) {
    if (is_zero(entry) && has(open, scoring.entries()[entry].box))
      all_zeros.push_back(static_cast<std::uint16_t>(entry));
  }
  if (!all_zeros.empty()) zeros.add(kBestZero, unlabelled(all_zeros));

  std::vector<std::pair<int, std::vector<Lists::Item>>> lists;
  for (int hand = 0; hand < kHands; ++hand) {
    std::vector<std::uint16_t> places;
    for (const int entry : scoring.offers(hand, open)) {
      if (entry != kBarred) places.push_back(static_cast<std::uint16_t>(entry));
    }
    if (std::erase_if(places, is_zero) > 0) places.push_back(kBestZero);
    lists.emplace_back(kParts + hand, unlabelled(places));
  }
  std::ranges::stable_sort(lists, {}, [](const auto& list) { return list.second.size(); });
  for (const auto& [hand, items] : lists) hands.add(hand, items);
}

}  // namespace alea::exact::yahtzee
