#include "games/custom/hand_tree.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "core/context.hpp"
#include "core/hand.hpp"

namespace alea {
namespace {

constexpr double kMostEdgesOfHands = 1e7;

// How many hands there are of each size, up to `count`.
std::vector<double> hands_by_size(int count, std::span<const double> deck) {
  std::vector<double> hands(count + 1);
  hands[0] = 1;
  for (const double copies : deck) {
    std::partial_sum(hands.begin(), hands.end(), hands.begin());
    for (int size = count; size > copies; --size)
      hands[size] -= hands[size - static_cast<int>(copies) - 1];
    if (hands.back() > kMostEdgesOfHands) break;
  }
  return hands;
}

}  // namespace

std::optional<HandTree> HandTree::of_dice(int count, int sides, std::span<const int> runs) {
  const auto kinds = static_cast<int>(runs.size());
  if (HandIndex::count(count, kinds) * sides > kMostEdgesOfHands) return std::nullopt;
  const HandIndex index(count, kinds);
  HandTree tree{count};
  for (std::uint32_t smaller = 0; smaller < index.first(count); ++smaller) {
    for (int face = 1; face <= sides; ++face) {
      Hand hand = index.hand(smaller);
      hand.add(static_cast<int>(std::ranges::upper_bound(runs, face) - runs.begin()));
      tree.larger.push_back(index.number(hand));
    }
    tree.first_larger.push_back(tree.larger.size());
  }
  for (std::uint32_t full = index.first(count); full < index.first(count + 1); ++full) {
    for (const int run : index.hand(full)) tree.items.push_back(runs[run - 1]);
  }
  return tree;
}

std::optional<HandTree> HandTree::of_cards(int count, std::span<const double> deck) {
  const std::vector<double> sizes = hands_by_size(count, deck);
  if (!(std::accumulate(sizes.begin(), sizes.end(), 0.0) *
            static_cast<double>(std::max<std::size_t>(deck.size(), count / 4)) <=
        kMostEdgesOfHands / 2))
    return std::nullopt;
  HandTree tree{count};
  std::vector<std::vector<int>> hands(1);
  for (int size = 0; size < count; ++size) {
    throw_if_stopped();
    const std::size_t first_number = tree.partial_hands() + hands.size();
    std::map<std::vector<int>, std::uint32_t> numbers;
    for (const std::vector<int>& hand : std::exchange(hands, {})) {
      std::vector<double> left(deck.begin(), deck.end());
      for (const int card : hand) --left[card];
      for (int card = 0; card < std::ssize(left); ++card) {
        if (left[card] == 0) continue;
        std::vector<int> larger = hand;
        larger.insert(std::ranges::upper_bound(larger, card), card);
        const auto [found, is_new] = numbers.try_emplace(larger, first_number + numbers.size());
        if (is_new) hands.push_back(std::move(larger));
        tree.larger.push_back(found->second);
      }
      tree.first_larger.push_back(tree.larger.size());
      tree.decks.emplace_back(left);
    }
  }
  for (const std::vector<int>& hand : hands)
    tree.items.insert(tree.items.end(), hand.begin(), hand.end());
  return tree;
}

}  // namespace alea
