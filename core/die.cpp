#include "alea/model/die.hpp"

#include <numeric>
#include <utility>

namespace alea {

Die::Die(std::vector<std::uint32_t> weights) : weights_(std::move(weights)) {
  std::uint32_t divisor = 0;
  for (const std::uint32_t weight : weights_) divisor = std::gcd(divisor, weight);
  for (std::uint32_t& weight : weights_) {
    weight /= divisor;
    total_ += weight;
    fair_ = fair_ && weight == 1;
  }
}

}  // namespace alea
