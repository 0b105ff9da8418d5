// What a tally says about a metric.
#pragma once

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
};

Estimate estimate_chance(std::uint64_t hits, std::uint64_t games);

// Nothing for a metric that games do not measure, or a ratio whose denominator was always zero.
std::optional<Estimate> estimate(const Metric& metric, const Measures& measures,
                                 const Tally& tally);

}  // namespace alea::validate
