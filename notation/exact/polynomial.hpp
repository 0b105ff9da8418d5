// Generating functions: the coefficient of x^v is the number of ways to get the value v.
#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace alea::notation {

// Counts steps of about a nanosecond each, and throws TooLarge past a limit.
class Work {
 public:
  explicit Work(double most_steps) : most_(most_steps) {}

  double spent() const { return spent_; }
  void spend(double steps) {
    foresee(steps);
    spent_ += steps;
  }
  void foresee(double steps) const;
  // For a polynomial that is about to be made.
  static void require_room(double terms, double bits_of_each);

 private:
  double most_;
  double spent_ = 0;
};

struct Term {
  std::int64_t value;
  mpz_class ways;
};
// By ascending value, and with no term of 0.
using Polynomial = std::vector<Term>;

inline double bits_in(const mpz_class& number) {
  return static_cast<double>(mpz_sizeinbase(number.get_mpz_t(), 2));
}
mpz_class power(const mpz_class& base, std::int64_t exponent);
mpz_class all_ways(const Polynomial& terms);

// Adds up terms that come in any order.
class PolynomialSum {
 public:
  explicit PolynomialSum(Work& work) : work_(work) {}

  std::size_t size() const { return terms_.size(); }
  mpz_class& operator[](std::int64_t value) { return terms_[value]; }
  // Adds factor * x^shift * terms.
  void add(const Polynomial& terms, std::int64_t shift, const mpz_class& factor);
  Polynomial take();

 private:
  Work& work_;
  std::unordered_map<std::int64_t, mpz_class> terms_;
};

Polynomial product(const Polynomial& a, const Polynomial& b, Work& work);
Polynomial power(const Polynomial& base, std::int64_t exponent, Work& work);

}  // namespace alea::notation
