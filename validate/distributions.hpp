// The textbook distributions, from Boost.Math.
#pragma once

#include <cstdint>

namespace alea::validate {

// The value that a standard normal, or Student's t, exceeds with this chance.
double normal_above(double chance);
double student_above(double chance, double freedom);

// The chance of a value at least this large.
double student_tail(double t, double freedom);
double chi_squared_tail(double statistic, double freedom);

struct Binomial {
  std::uint64_t trials;
  double chance;

  double at_least(std::uint64_t hits) const;
  double at_most(std::uint64_t hits) const;
};

// The success probability at which `hits` or more successes have the probability `tail`.
double chance_giving_at_least(std::uint64_t hits, std::uint64_t trials, double tail);

}  // namespace alea::validate
