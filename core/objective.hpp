// The metric that `explain` is to answer for, and who wants what of it.
#pragma once

#include "alea/model/declaration.hpp"
#include "alea/model/measures.hpp"

namespace alea {

struct Objective {
  // 1 if that seat wants the metric high, -1 if low, and 0 if it has no direction.
  double sign(int chooser) const {
    if (better == Better::neither) return 0;
    return (better == Better::higher) == (chooser == seat) ? 1 : -1;
  }

  Metric metric;
  Better better = Better::neither;  // also when it is best near some value
  int seat = 0;                     // that wants it so; a second seat wants the opposite
  bool is_default = false;          // the game's own headline, in the direction that it declares
  bool is_explicit = false;         // by --metric or `better`, which no result fills in by itself
};

}  // namespace alea
