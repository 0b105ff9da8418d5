// A distribution as whole numbers of ways, and arithmetic on independent ones.
//
// Where the ways would grow too long, or a tail is already left out, they are rounded down. So each
// is a lower bound, and what they lack of the total bounds every error.
#pragma once

#include <functional>

#include "notation/exact/polynomial.hpp"

namespace alea::notation {

struct Counts {
  static Counts certain(std::int64_t value) { return {{{value, 1}}, 1}; }

  mpq_class chance(const mpz_class& ways) const;
  // In floating point, which needs no common divisor to be found.
  double rough_chance(const mpz_class& ways) const;
  double missing() const { return rough_chance(total - all_ways(terms)); }
  bool is_complete() const { return all_ways(terms) == total; }

  Polynomial terms;
  mpz_class total;
};

// Rounds the ways down if they are long, to about 48 decimal places of chance.
Counts shortened(Counts counts);

Counts negated(Counts counts);
Counts sum_of(const Counts& a, const Counts& b, Work& work);
Counts sum_of_copies(const Counts& each, std::int64_t copies, Work& work);
Counts greater_of(const Counts& a, const Counts& b, Work& work);

// 1 where the comparison is true of a and b, and otherwise 0.
struct Orders {
  bool less, equal, greater;
};
Counts compared(const Counts& a, const Counts& b, Orders is_true);

// For any other function, pair by pair.
Counts combined(const Counts& a, const Counts& b,
                const std::function<std::int64_t(std::int64_t, std::int64_t)>& function,
                Work& work);

// The distribution that `given` gives for a value that is drawn from `first`.
Counts mixture(const Counts& first, const std::function<Counts(std::int64_t)>& given, Work& work);

}  // namespace alea::notation
