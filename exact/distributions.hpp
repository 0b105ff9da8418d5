// The exact distribution of each variable, and the metrics that follow from it.
#pragma once

#include <vector>

#include "alea/exact/number.hpp"
#include "alea/model/measures.hpp"
#include "alea/model/solution.hpp"

namespace alea::exact {

// In the variable's own terms: a fixed-point variable's mean is a real number.
struct Law {
  Number mean;
  double variance = 0;    // these two only when the effort asks for variances
  double covariance = 0;  // with the variable's partner
  std::vector<Number> histogram;
};

struct Laws {
  std::vector<Law> of;  // by variable
  double tolerance = 0;
};

// The law of a variable whose values are 0, 1, 2, ... with these chances.
Law law_of(const std::vector<Number>& chances, const Variable& variable);

// The law of the square of such a variable, which a deviation is made from.
Law law_of_square(const std::vector<Number>& chances);

ExactValue to_exact(const Number& number, double tolerance = 0);

// Every metric that games measure. A ratio whose denominator is always zero is left out.
Solution solution_of(const Measures& measures, const Laws& laws, const Effort& effort);

}  // namespace alea::exact
