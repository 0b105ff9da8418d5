// What a tally says about a metric.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "alea/model/measures.hpp"
#include "alea/model/tally.hpp"
#include "alea/model/words.hpp"

namespace alea::validate {

// Why an interval is not the usual one, or may be too narrow even so.
enum class Caution : std::uint8_t {
  none,
  rare_games,    // they came up less often than they should, so the exact variance is used
  few_games,     // they carry much of the variance, so there is room for more like them
  never_varied,  // and nothing is known of what else a game could give
};

inline Names caution_names() { return {"none", "rare games", "few games", "never varied"}; }

struct Estimate {
  double value = 0;
  double standard_error = 0;
  double low = 0;  // low..high is a 95% interval
  double high = 0;
  Caution caution = Caution::none;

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
// `variance` is the exact one of a game's part in it.
std::optional<Estimate> estimate(const Metric& metric, const Measures& measures, const Tally& tally,
                                 std::optional<double> variance = std::nullopt);

}  // namespace alea::validate
