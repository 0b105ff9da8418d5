// A local search without gradients, by NLopt.
#pragma once

#include <functional>
#include <span>
#include <vector>

namespace alea {

struct LocalSearch {
  std::vector<double> start;  // each coordinate is from 0 to 1
  std::vector<double> steps;  // its first moves, which may be negative
  std::function<double(std::span<const double>)> utility;
  std::function<bool()> is_spent;
};

// Sbplx, NLopt's version of Rowan's Subplex, is a form of the simplex method that was made for
// noisy functions. It ends when its moves have shrunk to a tenth, or when the search is spent.
// `utility` sees every point that it tries, so nothing is returned.
void maximise(const LocalSearch& search);

}  // namespace alea
