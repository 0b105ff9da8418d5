// A chance event whose outcomes are not equally likely, and how equally likely slots decide it.
//
// Small whole weights have a slot for each unit. Otherwise each outcome has as many slots as fit
// within its chance, and the few slots that are left lead to a second draw among what was rounded
// off, and so on. With 20 slots, a chance of 0.33 has 6 and its complement 13; the last slot is
// shared 0.6 to 0.4.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <tuple>
#include <vector>

namespace alea {

class Weights {
 public:
  static constexpr int kUndecided = -1;
  static constexpr int kMostSlots = 1'000'000;
  // Unless they are all equally likely.
  static constexpr int kMostOutcomes = 200'000;

  Weights() = default;
  explicit Weights(std::span<const double> ways) { assign(ways); }

  // They are finite, none is negative, and their sum is above 0. Decimals and simple fractions,
  // such as 0.3 and 1 / 6, are taken for what they stand for.
  void assign(std::span<const double> ways);
  // The first outcome has this chance, and the second the rest.
  static Weights of_chance(double chance);
  // Chances that are rounded. `fractions` has them in full, or is empty. `tail` is the chance of
  // outcomes that are left out.
  static Weights of_rounded(std::span<const double> chances,
                            std::vector<std::string> fractions = {}, double tail = 0);

  int size() const { return static_cast<int>(ways_.size()); }
  double ways(int outcome) const { return ways_[outcome]; }
  double total() const { return total_; }
  double chance(int outcome) const { return ways_[outcome] / total_; }
  // If so, ways() / total() is exact.
  bool are_whole() const { return are_whole_; }
  const std::vector<std::string>& fractions() const { return fractions_; }
  double tail() const { return tail_; }
  // The next outcome after this one that can come up, or size().
  int next_possible(int after = -1) const;

  // Whether whole weights, of which so many are above 0, have a slot for each unit.
  static bool has_unit_slots(double total, double possible) {
    return total <= std::min<double>(128 + (32 * possible), kMostSlots);
  }
  int slots() const { return slots_; }
  // The slots from this one on are undecided.
  int decided_slots() const { return ends_.back(); }
  int outcome(int slot) const {
    if (slot >= decided_slots()) return kUndecided;
    return static_cast<int>(std::ranges::upper_bound(ends_, slot) - ends_.begin());
  }
  // What an undecided slot leads to, and the chance of one.
  Weights rest() const;
  double undecided() const { return static_cast<double>(slots_ - decided_slots()) / slots_; }

  // `below(n)` gives one of 0..n-1, each as likely.
  int draw(const auto& below) const {
    const int first = outcome(below(slots_));
    return first != kUndecided ? first : rest().draw(below);
  }

  bool operator<(const Weights& other) const {
    return std::tie(are_whole_, ways_, fractions_) <
           std::tie(other.are_whole_, other.ways_, other.fractions_);
  }

 private:
  void make_whole();
  void share_out_slots();

  std::vector<double> ways_;
  double total_ = 0;
  bool are_whole_ = false;
  std::vector<std::string> fractions_;
  double tail_ = 0;
  int slots_ = 0;
  std::vector<int> ends_;  // of each outcome's slots
};

}  // namespace alea
