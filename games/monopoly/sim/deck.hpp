// A deck that is shuffled once, and whose cards go to the bottom as they are drawn.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <vector>

#include "games/board/board.hpp"

namespace alea::sim::monopoly {

// The shuffle is lazy: until every card has been seen, each draw picks an unseen one at random.
// Jail cards that players hold are stored past size().
class Deck {
 public:
  Deck(const std::vector<Card>& cards, int jail_cards_held)
      : size_(static_cast<int>(cards.size())), unseen_(size_) {
    std::iota(order_.begin(), order_.begin() + size_, 0);
    for (int place = size_ - 1; jail_cards_held > 0; --place) {
      if (cards[place].effect != Card::Effect::jail_free) continue;
      draw(place);
      withhold_last();
      --jail_cards_held;
    }
  }

  int size() const { return size_; }
  int unseen() const { return unseen_; }

  // While some cards are unseen, `place` indexes those, in the order of the board file. After that
  // it is 0.
  int draw(int place) {
    const std::uint8_t card = order_[place];
    std::copy(order_.begin() + place + 1, order_.begin() + size_, order_.begin() + place);
    order_[size_ - 1] = card;
    unseen_ = std::max(0, unseen_ - 1);
    return card;
  }

  void withhold_last() { --size_; }
  void take_back_jail_card() { ++size_; }

 private:
  std::array<std::uint8_t, kMostCards> order_{};
  int size_;
  int unseen_;
};

}  // namespace alea::sim::monopoly
