// What a tally says about a metric.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "alea/model/measures.hpp"
#include "alea/model/tally.hpp"

namespace alea::validate {

struct Estimate {
  double value = 0;
  double standard_error = 0;
  double low = 0;  // low..high is a 95% interval
  double high = 0;

  double half_width() const { return std::max(high - value, value - low); }
};

// No true value of a mean, a ratio or a deviation can lie outside these.
struct Bounds {
  double least, most;
};
Bounds bounds_of(const Metric& metric, const Measures& measures);

// How far from `value` a kind of game that has not come up may be. Of a count with no bound that
// cannot be known, and it is taken as the value's own size, or 1.
Bounds reach_of(const Metric& metric, const Measures& measures, double value);

// When every game gave the same, all that can be wrong is a kind of game too rare to have come up.
// With a chance of 1 - tail, such games have at most this part in the metric.
double unseen_share(const Metric& metric, const Measures& measures, const Tally& tally,
                    double tail);

Estimate estimate_chance(std::uint64_t hits, std::uint64_t games);

// Nothing for a metric that games do not measure, or a ratio whose denominator was always zero.
std::optional<Estimate> estimate(const Metric& metric, const Measures& measures,
                                 const Tally& tally);

}  // namespace alea::validate
