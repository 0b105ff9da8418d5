// The solver's arithmetic, done for eight scorecards side by side. Each lane gets the same
// operations in the same order on every processor, and so the same digits.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace alea::exact::yahtzee {

// A cache line of numbers.
template <class Real>
struct alignas(64) LanesOf {
  static constexpr std::size_t kCount = 64 / sizeof(Real);

  std::array<Real, kCount> at;
};

using Lanes = LanesOf<double>;
using FloatLanes = LanesOf<float>;  // twice as many, where seven digits will do
inline constexpr std::size_t kLanes = Lanes::kCount;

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
void take_best(const Lists& lists, const FloatLanes* from, FloatLanes* to);
// Every list has one place for each face of a die.
void take_mean(const Lists& lists, const Lanes* from, Lanes* to);
void take_mean(const Lists& lists, const FloatLanes* from, FloatLanes* to);

// The reverse of take_mean, for chances: each list's last place gains a die's share of the others.
void spread(const Lists& lists, Lanes* chances);

// A value's lowest 16 bits can hold a label, which take_best then carries along with the best value
// at no cost. This rounds the value by 2^-36, and breaks ties in favour of the highest label.
inline constexpr std::uint64_t kLabelBits = 0xFFFF;
inline double with_label(double value, std::uint64_t label) {
  return std::bit_cast<double>((std::bit_cast<std::uint64_t>(value) & ~kLabelBits) | label);
}
// Labels each with its index.
void label_by_place(std::span<Lanes> values);
using ShortLabels = std::array<std::uint16_t, kLanes>;
void read_labels(const Lanes* values, std::span<ShortLabels> labels);

// Adds each lane of `from` to that lane of the place in `to` that its label's lowest bits give.
inline constexpr std::uint16_t kPlacesInALabel = 512;
void add_by_label(std::span<const ShortLabels> labels, const Lanes* from, Lanes* to);

Lanes weighted_sum(std::span<const double> weights, const Lanes* values);
FloatLanes weighted_sum(std::span<const double> weights, const FloatLanes* values);

// For each list, finds its last place that ties with the best at its target, and adds that place's
// label, shifted left, to the list's own entry of `to`.
struct alignas(64) Labels {
  std::array<std::uint64_t, kLanes> at;
};
void label_best(const Lists& lists, const Lanes* options, const Lanes* best, int shift, Labels* to);

}  // namespace alea::exact::yahtzee
