#pragma once

#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

namespace alea {

// Any source of chance with numbered faces: a die, a deck, a coin.
class Die {
 public:
  explicit Die(int sides) : Die(std::vector<std::uint32_t>(sides, 1)) {}
  // Face f comes up in proportion to weights[f - 1]. Their sum is above 0 and below 2^32.
  explicit Die(std::vector<std::uint32_t> weights) : weights_(std::move(weights)) {
    std::uint32_t divisor = 0;
    for (const std::uint32_t weight : weights_) divisor = std::gcd(divisor, weight);
    for (std::uint32_t& weight : weights_) {
      weight /= divisor;
      total_ += weight;
      fair_ = fair_ && weight == 1;
    }
  }

  int sides() const { return static_cast<int>(weights_.size()); }
  std::uint32_t weight(int face) const { return weights_[face - 1]; }
  std::uint32_t total_weight() const { return total_; }
  bool fair() const { return fair_; }

 private:
  std::vector<std::uint32_t> weights_;  // in lowest terms
  std::uint32_t total_ = 0;
  bool fair_ = true;
};

}  // namespace alea
