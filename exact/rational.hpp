// Fractions of any length, for solvers that must never round.
#pragma once

#include <gmpxx.h>

#include "exact/number.hpp"

namespace alea::exact {

// The shortest decimal that reads back as `value`: what the user typed. 0.9 is 9/10.
mpq_class decimal_fraction(double value);

struct Number::Ratio {
  mpq_class exact;
  bool is_in_full = false;  // kept and shown at any length, and so is all that is made from it
};

inline Number number_of(const mpq_class& fraction) { return Number::of({fraction}); }

}  // namespace alea::exact
