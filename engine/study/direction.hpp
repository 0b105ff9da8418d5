// Which values of a metric are better.
#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "alea/model/declaration.hpp"
#include "alea/model/measures.hpp"
#include "alea/model/objective.hpp"

namespace alea::app {

struct Aim {
  Better better = Better::higher;
  std::optional<double> near;  // when set, the closer to this the better

  // Higher is better.
  double merit(double value) const {
    if (near) return -std::abs(value - *near);
    return better == Better::lower ? -value : value;
  }

  // "higher is better"
  std::string words() const;
};

// The config's `better`, or else what the game declares; nothing for a metric with no direction.
std::optional<Aim> aim_of(const Metric& metric, const Declaration& game, const Settings& config);

// What `explain` answers for. `is_usual` says that the metric is the game's own headline.
Objective objective_of(const Metric& metric, bool is_usual, const Declaration& game,
                       const Settings& config);

}  // namespace alea::app
