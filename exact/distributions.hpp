// The exact distribution of each variable, and the metrics that follow from it.
#pragma once

#include <vector>

#include "core/measures.hpp"
#include "core/solution.hpp"
#include "exact/number.hpp"

namespace alea::exact {

// In real units: a fixed-point variable's mean is already scaled.
struct Distribution {
  Number mean;
  double variance = 0;    // these two only when the effort asks for variances
  double covariance = 0;  // with the variable's partner
  std::vector<Number> histogram;
};

struct Distributions {
  std::vector<Distribution> of;  // by variable
  double tolerance = 0;
};

// The distribution of a variable that takes the values 0, 1, 2, ... with these probabilities.
Distribution distribution_of(const std::vector<Number>& chances, const Variable& variable);

// The distribution of the square of such a variable, from which a deviation is computed.
Distribution distribution_of_square(const std::vector<Number>& chances);

ExactValue to_exact(const Number& number, double tolerance = 0);

// Every metric that games measure. A ratio whose denominator is always zero is left out.
Solution solution_of(const Measures& measures, const Distributions& distributions,
                     const Effort& effort);

}  // namespace alea::exact
