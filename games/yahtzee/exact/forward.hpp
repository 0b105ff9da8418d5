#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace alea::exact::yahtzee {

// The chances of consecutive whole numbers, which need not add up to 1.
struct Spread {
  int end() const { return least + static_cast<int>(chances.size()); }
  double total() const { return std::accumulate(chances.begin(), chances.end(), 0.0); }

  double mean() const {
    double sum = 0;
    for (int value = least; value < end(); ++value) sum += value * chances[value - least];
    return sum;
  }

  // Adds a share of another, moved up by `shift`. There must be room for it.
  void add(const Spread& other, double share, int shift) {
    double* to = chances.data() + (other.least + shift - least);
    for (std::size_t i = 0; i < other.chances.size(); ++i) to[i] += share * other.chances[i];
  }

  int least = 0;
  std::vector<double> chances;
};

// The room that spreads need, once they are added together.
class Room {
 public:
  void include(const Spread& spread, int shift) {
    if (spread.chances.empty()) return;
    least_ = end_ == 0 ? spread.least + shift : std::min(least_, spread.least + shift);
    end_ = std::max(end_, spread.end() + shift);
  }

  Spread empty_spread() const { return {least_, std::vector<double>(end_ - least_)}; }

 private:
  int least_ = 0;
  int end_ = 0;
};

}  // namespace alea::exact::yahtzee
