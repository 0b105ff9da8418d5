// The solver's arithmetic, done for eight scorecards side by side. Each lane gets the same
// operations in the same order on every processor, and so the same digits.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace alea::exact::yahtzee {

inline constexpr std::size_t kLanes = 8;

struct alignas(64) Lanes {
  std::array<double, kLanes> at;
};

// Lists of indices into an array of Lanes. Each list is reduced to one value, which is stored at
// the list's target index.
class Lists {
 public:
  struct Item {
    std::uint16_t place;
    std::uint16_t label;
  };

  void add(int target, std::span<const Item> items) {
    items_.push_back(
        {static_cast<std::uint16_t>(target), static_cast<std::uint16_t>(items.size())});
    items_.insert(items_.end(), items.begin(), items.end());
  }
  void reserve(std::size_t lists, std::size_t length) { items_.reserve(lists * (1 + length)); }

  // Each list is preceded by a header item: `place` is its target and `label` its length.
  std::span<const Item> items() const { return items_; }

 private:
  std::vector<Item> items_;
};

// These two go through the lists in order, so `from` and `to` may be one array.
void take_best(const Lists& lists, const Lanes* from, Lanes* to);
// Every list has one place for each face of a die.
void take_mean(const Lists& lists, const Lanes* from, Lanes* to);

// The reverse of take_mean, for chances: each list's last place gains a die's share of the others.
void spread(const Lists& lists, Lanes* chances);

// A value's lowest 16 bits can hold a label, which take_best then carries along with the best value
// at no cost. This rounds the value by 2^-36, and breaks ties in favour of the highest label.
inline constexpr std::uint64_t kLabelBits = 0xFFFF;
inline double with_label(double value, std::uint64_t label) {
  return std::bit_cast<double>((std::bit_cast<std::uint64_t>(value) & ~kLabelBits) | label);
}
inline std::uint16_t label_of(double value) {
  return static_cast<std::uint16_t>(std::bit_cast<std::uint64_t>(value));
}
// Labels each with its index.
void label_by_place(std::span<Lanes> values);

Lanes weighted_sum(std::span<const double> weights, const Lanes* values);

// For each list, finds its last place that ties with the best at its target, and adds that place's
// label, shifted left, to the list's own entry of `to`.
struct alignas(64) Labels {
  std::array<std::uint64_t, kLanes> at;
};
void label_best(const Lists& lists, const Lanes* options, const Lanes* best, int shift, Labels* to);

}  // namespace alea::exact::yahtzee
