// Point estimates and confidence intervals of metrics, from a tally.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "core/measures.hpp"
#include "core/tally.hpp"
#include "core/words.hpp"

namespace alea::validate {

// Why an interval is not the usual one, or may be too narrow even so.
enum class Caution : std::uint8_t {
  none,
  rare_games,         // rare games are undersampled, so the exact variance is used
  few_games,          // a few games carry much of the variance, so the interval allows for more
  never_varied,       // every game gave the same value, and the variable has no known bounds
  grouped_values,     // a percentile of too many values to count each: see `resolution`
  beyond_the_sample,  // too few games lie past a percentile to bound it on that side
  rounded,            // each game's value was rounded by enough to matter: see `resolution`
  small_denominator,  // a ratio's denominator may be 0, so it may be any size
};

inline Names caution_names() {
  return {"none",           "rare games",        "few games", "never varied",
          "grouped values", "beyond the sample", "rounded",   "small denominator"};
}

struct Estimate {
  double value = 0;
  double standard_error = 0;
  double low = 0;  // low..high is a 95% interval
  double high = 0;
  Caution caution = Caution::none;
  double resolution = 0;  // how far grouping or rounding may have moved the value

  double half_width() const { return std::max(high - value, value - low); }
};

// No true value of a mean, a ratio or a deviation can lie outside these.
struct Bounds {
  double least, most;
};
Bounds bounds_of(const Metric& metric, const Measures& measures);

// The range assumed for outcomes that have not been seen. For an unbounded count it cannot be
// known, and is taken as `value` plus or minus its own size, or 1 if that is more.
Bounds reach_of(const Metric& metric, const Measures& measures, double value);

// When every game gave the same value, the only error is from outcomes too rare to have been seen.
// With probability 1 - tail, they make up at most this share of the metric.
double unseen_share(const Metric& metric, const Measures& measures, const Tally& tally,
                    double tail);

// How far rounding each game's derived values may have moved an estimate from this one.
double rounding_of(const Metric& metric, const Measures& measures, const Tally& tally,
                   double value);

Estimate estimate_chance(std::uint64_t hits, std::uint64_t games);

// Nothing for a metric that games do not measure, or that has no value in these games.
// `variance` is the exact per-game variance.
std::optional<Estimate> estimate(const Metric& metric, const Measures& measures, const Tally& tally,
                                 std::optional<double> variance = std::nullopt);

}  // namespace alea::validate
