// Which values of a metric are better.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <string>

#include "core/declaration.hpp"
#include "core/measures.hpp"
#include "core/objective.hpp"

namespace alea {

struct Direction {
  Better better = Better::higher;
  std::optional<double> near;  // when set, the closer to this the better
  bool even = false;           // the smaller the gap between the seats' values, the better

  // Maps a value to a scale on which higher is always better.
  double utility(double value) const {
    if (near) return -std::abs(value - *near);
    return better == Better::lower ? -value : value;
  }

  // The same for the headline alone, or if `even` for each seat's value of it.
  double utility(std::span<const double> values) const {
    return even ? std::ranges::min(values) - std::ranges::max(values) : utility(values[0]);
  }

  // "higher is better"
  std::string words() const;
};

// The config's `better`, or else what the game declares; nothing for a metric with no direction.
std::optional<Direction> direction_of(const Metric& metric, const Declaration& game,
                                      const Settings& config);

// The objective that `explain` uses. `is_default_metric` says that the metric is the game's own
// headline.
Objective objective_of(const Metric& metric, bool is_default_metric, const Declaration& game,
                       const Settings& config);

}  // namespace alea
