// Predicts the values at a point from the readings at others, by Gaussian process regression.
//
// Each seat's value is smooth where the gap between the seats is not, so each has its own fit.
#pragma once

#include <vector>

#include "engine/tune/reading.hpp"
#include "engine/tune/search_space.hpp"

namespace alea {

class Surrogate {
 public:
  // There is at least one, and each has as many values as the others.
  Surrogate(const SearchSpace& space, std::vector<std::pair<SearchPoint, Reading>> known);

  std::vector<double> predict(const SearchPoint& point) const;

 private:
  struct Fit {
    double length;  // over which values change, as a share of each range
    double log_likelihood;
    std::vector<std::vector<double>> weights;  // by value, then by known point
  };

  double correlation(const SearchPoint& a, const SearchPoint& b, double length) const;
  Fit fitted(double length) const;

  const SearchSpace& space_;
  std::vector<std::pair<SearchPoint, Reading>> known_;
  std::vector<double> means_;
  double variance_ = 0;
  Fit fit_;
};

}  // namespace alea
