// The metric that `explain` optimises, and the direction in which each seat wants it.
#pragma once

#include "core/declaration.hpp"
#include "core/measures.hpp"

namespace alea {

struct Objective {
  // 1 if that seat wants the metric high, -1 if low, and 0 if it has no direction.
  double sign(int chooser) const {
    if (better == Better::neither) return 0;
    return (better == Better::higher) == (chooser == seat) ? 1 : -1;
  }

  Metric metric;
  Better better = Better::neither;  // also for a metric that is best near a target
  int seat = 0;                     // the seat that `better` is for; the other wants the opposite
  bool is_default = false;          // the game's own headline, in the direction that it declares
  bool is_explicit = false;  // by the caller or `better`, and not filled in by a stored result
};

}  // namespace alea
