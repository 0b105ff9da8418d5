// Dice on the table, and the choice of which to keep.
#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

namespace alea {

inline constexpr int kMostDice = 100;
inline constexpr int kMostSides = 1000;

// Bit i is set to keep the hand's die i.
using KeptDice = std::bitset<kMostDice>;

// Faces from 1, in ascending order.
class Hand {
 public:
  Hand() = default;
  Hand(std::initializer_list<int> faces) {
    for (const int face : faces) add(face);
  }

  void add(int face) {
    auto carried = static_cast<std::uint16_t>(face);
    for (int i = 0; i < size_; ++i) {
      const std::uint16_t here = faces_[i];
      faces_[i] = std::min(here, carried);
      carried = std::max(here, carried);
    }
    faces_[size_++] = carried;
  }

  void keep(const KeptDice& kept) {
    std::uint16_t count = 0;
    for (int i = 0; i < size_; ++i) {
      const std::uint16_t face = faces_[i];
      faces_[i] = 0;  // equal hands are equal bytes
      faces_[count] = static_cast<std::uint16_t>(face * int{kept[i]});
      count = static_cast<std::uint16_t>(count + int{kept[i]});
    }
    size_ = count;
  }

  Hand only(const KeptDice& kept) const {
    Hand part = *this;
    part.keep(kept);
    return part;
  }

  template <class Wanted>
  KeptDice where(Wanted wanted) const {
    constexpr int kBitsInAWord = 64;
    std::uint64_t first_ones = 0;
    for (int i = 0; i < std::min<int>(size_, kBitsInAWord); ++i)
      first_ones |= std::uint64_t{wanted(int{faces_[i]})} << i;
    KeptDice kept(first_ones);
    for (int i = kBitsInAWord; i < size_; ++i) kept[i] = wanted(int{faces_[i]});
    return kept;
  }

  int size() const { return size_; }
  int operator[](int i) const { return faces_[i]; }
  const std::uint16_t* begin() const { return faces_.data(); }
  const std::uint16_t* end() const { return begin() + size_; }
  bool operator==(const Hand&) const = default;

 private:
  std::uint16_t size_ = 0;
  std::array<std::uint16_t, kMostDice> faces_{};
};

// "2-4-4", or "nothing".
std::string to_string(const Hand& hand);

// Numbers every hand of up to `dice` dice, smaller hands first, so that tables can be indexed by
// hand.
class HandIndex {
 public:
  // How many hands there are of exactly `dice` dice; a double, since it can be astronomical.
  static double count(int dice, int sides);

  HandIndex(int dice, int sides);

  // The number of the first hand of this size, which is also how many hands are smaller.
  std::uint32_t first(int size) const { return first_[size]; }

  std::uint32_t rank_in_size(const Hand& hand) const {
    std::uint32_t rank = 0;
    for (int i = 0; i < hand.size(); ++i) rank += step(i, hand[i]);
    return rank;
  }

  std::uint32_t number(const Hand& hand) const { return first(hand.size()) + rank_in_size(hand); }
  Hand hand(std::uint32_t number) const;

 private:
  std::uint32_t step(int position, int face) const {
    return steps_[(position * sides_) + face - 1];
  }

  int sides_;
  std::vector<std::uint32_t> first_;
  std::vector<std::uint32_t> steps_;  // the combinatorial number system's binomials
};

}  // namespace alea
