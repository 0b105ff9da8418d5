// The solver's arithmetic, done for eight scorecards side by side. Each lane gets the same
// operations in the same order on every processor, and so the same digits.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace alea::exact::yahtzee {

inline constexpr std::size_t kLanes = 8;

struct alignas(64) Lanes {
  std::array<double, kLanes> at;
};

// Lists of places in an array of Lanes, each with a target place for what is made of it.
class Lists {
 public:
  void add(int target, std::span<const std::uint16_t> places) {
    words_.push_back(static_cast<std::uint16_t>(target));
    words_.push_back(static_cast<std::uint16_t>(places.size()));
    words_.insert(words_.end(), places.begin(), places.end());
  }
  void reserve(std::size_t lists, std::size_t places) { words_.reserve(lists * (2 + places)); }

  // A target, a length and that many places, for one list after another.
  std::span<const std::uint16_t> words() const { return words_; }

 private:
  std::vector<std::uint16_t> words_;
};

// These two go through the lists in order, so `from` and `to` may be one array.
void take_best(const Lists& lists, const Lanes* from, Lanes* to);
// Every list has one place for each face of a die.
void take_mean(const Lists& lists, const Lanes* from, Lanes* to);

Lanes weighted_sum(std::span<const double> weights, const Lanes* values);

// For each list, the label of its last place that ties with the best at its target.
using Labels = std::array<std::int32_t, kLanes>;
void label_best(const Lists& lists, const Lanes* options, const double* labels, const Lanes* best,
                Labels* to);

}  // namespace alea::exact::yahtzee
