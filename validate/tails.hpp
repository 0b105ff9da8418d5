// Student's interval trusts the sample's variance. When rare games carry much of the true variance,
// the sample's is too small just when the mean is furthest off.
#pragma once

#include <cmath>
#include <optional>

#include "validate/estimate.hpp"

namespace alea::validate {

// What an interval must allow for besides the sample's variance.
struct HeavyTail {
  double widened(double standard_error, std::uint64_t games) const {
    if (missing_variance == 0) return standard_error;
    return std::hypot(standard_error, std::sqrt(missing_variance / static_cast<double>(games)));
  }

  Caution caution = Caution::none;
  double missing_variance = 0;  // of one game
  double below = 0;             // how far from the mean a few more rare games may lie
  double above = 0;
};

// `variance` is the exact one, if it is known.
HeavyTail heavy_tail(const Metric& metric, const Measures& measures, const Tally& tally,
                     std::optional<double> variance);

}  // namespace alea::validate
