#include "engine/tune/reading.hpp"

#include <algorithm>
#include <cmath>

namespace alea {

Reading pooled(std::span<const Reading> blocks) {
  Reading all;
  double variance = 0;
  for (const Reading& block : blocks) {
    if (block.games == 0 || block.never_ends) return block;
    if (block.values.empty()) continue;
    const auto weight = static_cast<double>(block.games);
    all.values.resize(block.values.size());
    for (std::size_t i = 0; i < all.values.size(); ++i) all.values[i] += weight * block.values[i];
    variance += weight * weight * block.error * block.error;
    all.games += block.games;
  }
  const double games = std::max(1.0, static_cast<double>(all.games));
  for (double& value : all.values) value /= games;
  all.error = std::sqrt(variance) / games;
  return all;
}

double utility_of(const Reading& reading, const Direction& direction) {
  return reading.values.empty() ? -HUGE_VAL : direction.utility(reading.values);
}

}  // namespace alea
