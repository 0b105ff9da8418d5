#include "notation/exact/polynomial.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "core/context.hpp"
#include "core/error.hpp"

namespace alea::notation {
namespace {

constexpr double kStepsForATerm = 40;

double limbs_in(const mpz_class& number) {
  return static_cast<double>(mpz_size(number.get_mpz_t()));
}

[[noreturn]] void refuse_size() {
  throw TooLarge(
      "too large to solve exactly: the roll has too many values, or keeps too many dice; use fewer "
      "dice or sides, or simulate it with `alea run`");
}

// The values are `step` apart, or a multiple of that.
std::int64_t step_of(const Polynomial& terms, std::int64_t step = 0) {
  for (const Term& term : terms) {
    if (step == 1) break;
    step = std::gcd(step, term.value - terms[0].value);
  }
  return step;
}

std::int64_t degree_of(const Polynomial& terms, std::int64_t step) {
  return (terms.back().value - terms[0].value) / step;
}

// The polynomial's value where x is 2 to the bits in `limbs` limbs.
mpz_class packed(const Polynomial& terms, std::int64_t step, std::int64_t limbs) {
  mpz_class whole;
  const std::int64_t size = (degree_of(terms, step) + 1) * limbs;
  mp_limb_t* const digits = mpz_limbs_write(whole.get_mpz_t(), size);
  std::fill_n(digits, size, 0);
  for (const auto& [value, ways] : terms)
    std::copy_n(mpz_limbs_read(ways.get_mpz_t()), mpz_size(ways.get_mpz_t()),
                digits + ((value - terms[0].value) / step * limbs));
  mpz_limbs_finish(whole.get_mpz_t(), size);
  return whole;
}

// Kronecker substitution: one product of two long integers, which GMP does by FFT.
Polynomial packed_product(const Polynomial& a, const Polynomial& b, std::int64_t step,
                          std::int64_t limbs) {
  const mpz_class left = packed(a, step, limbs);
  const mpz_class whole =
      &a == &b ? mpz_class(left * left) : mpz_class(left * packed(b, step, limbs));
  const mp_limb_t* const digits = mpz_limbs_read(whole.get_mpz_t());
  const auto size = static_cast<std::int64_t>(mpz_size(whole.get_mpz_t()));
  Polynomial terms;
  for (std::int64_t at = 0; at < size; at += limbs) {
    mpz_class ways;
    mpz_import(ways.get_mpz_t(), std::min(limbs, size - at), -1, sizeof(mp_limb_t), 0, 0,
               digits + at);
    if (ways != 0)
      terms.push_back({a[0].value + b[0].value + (at / limbs * step), std::move(ways)});
  }
  return terms;
}

// J. C. P. Miller's recurrence. If c = p^n, then k p[0] c[k] is the sum over j of
// (n j + j - k) p[j] c[k - j].
Polynomial power_by_recurrence(const Polynomial& base, std::int64_t exponent, std::int64_t step) {
  Polynomial terms((degree_of(base, step) * exponent) + 1);
  terms[0] = {base[0].value * exponent, power(base[0].ways, exponent)};
  mpz_class factor;
  for (std::int64_t k = 1; k < std::ssize(terms); ++k) {
    mpz_class& ways = terms[k].ways;
    terms[k].value = terms[0].value + (k * step);
    for (const Term& term : std::span(base).subspan(1)) {
      const std::int64_t j = (term.value - base[0].value) / step;
      if (j > k) break;
      factor = term.ways * static_cast<long>(((exponent + 1) * j) - k);
      mpz_addmul(ways.get_mpz_t(), terms[k - j].ways.get_mpz_t(), factor.get_mpz_t());
    }
    factor = base[0].ways * static_cast<long>(k);
    mpz_divexact(ways.get_mpz_t(), ways.get_mpz_t(), factor.get_mpz_t());
  }
  std::erase_if(terms, [](const Term& term) { return term.ways == 0; });
  return terms;
}

}  // namespace

void Work::foresee(double steps) const {
  throw_if_stopped();
  if (spent_ + steps > most_) refuse_size();
}

void Work::require_room(double terms, double bits_of_each) {
  constexpr double kMostTerms = 4e6;
  constexpr double kMostBits = 2e9;
  if (terms > kMostTerms || terms * bits_of_each > kMostBits) refuse_size();
}

mpz_class power(const mpz_class& base, std::int64_t exponent) {
  mpz_class result;
  mpz_pow_ui(result.get_mpz_t(), base.get_mpz_t(), static_cast<unsigned long>(exponent));
  return result;
}

mpz_class all_ways(const Polynomial& terms) {
  mpz_class sum;
  for (const Term& term : terms) sum += term.ways;
  return sum;
}

void PolynomialSum::add(const Polynomial& terms, std::int64_t shift, const mpz_class& factor) {
  if (terms.empty()) return;
  const mpz_class& usual = terms[terms.size() / 2].ways;
  work_.spend(static_cast<double>(terms.size()) *
              (kStepsForATerm + (limbs_in(usual) * limbs_in(factor))));
  Work::require_room(static_cast<double>(terms_.size()), bits_in(usual) + bits_in(factor));
  for (const auto& [value, ways] : terms)
    mpz_addmul(terms_[value + shift].get_mpz_t(), ways.get_mpz_t(), factor.get_mpz_t());
}

Polynomial PolynomialSum::take() {
  work_.spend(4 * kStepsForATerm * static_cast<double>(terms_.size()));
  Polynomial terms;
  terms.reserve(terms_.size());
  for (auto& [value, ways] : terms_) {
    if (ways != 0) terms.push_back({value, std::move(ways)});
  }
  terms_.clear();
  std::ranges::sort(terms, {}, &Term::value);
  return terms;
}

Polynomial product(const Polynomial& a, const Polynomial& b, Work& work) {
  constexpr double kStepsForAPackedLimb = 150;
  if (a.empty() || b.empty()) return {};
  if (a.size() < b.size()) return product(b, a, work);
  const double bits = bits_in(all_ways(a)) + bits_in(all_ways(b));
  const double limbs = std::ceil(bits / GMP_NUMB_BITS);
  const std::int64_t step = std::max<std::int64_t>(1, step_of(a, step_of(b)));
  const auto slots = static_cast<double>(degree_of(a, step) + degree_of(b, step) + 1);
  const double term_by_term =
      static_cast<double>(a.size() * b.size()) *
      (kStepsForATerm + (limbs_in(a[a.size() / 2].ways) * limbs_in(b[b.size() / 2].ways)));
  if (const double at_once = slots * limbs * kStepsForAPackedLimb; at_once < term_by_term) {
    Work::require_room(slots, bits);
    work.spend(at_once);
    return packed_product(a, b, step, static_cast<std::int64_t>(limbs));
  }
  work.foresee(term_by_term);
  PolynomialSum sum(work);
  for (const auto& [value, ways] : b) sum.add(a, value, ways);
  return sum.take();
}

Polynomial power(const Polynomial& base, std::int64_t exponent, Work& work) {
  constexpr std::int64_t kHighestDegreeForRecurrence = 40;
  if (exponent == 0) return {{0, 1}};
  if (exponent == 1 || base.empty()) return base;
  const double bits = bits_in(all_ways(base)) * static_cast<double>(exponent);
  Work::require_room(1, bits);
  if (base.size() == 1) {
    work.spend(kStepsForATerm + (bits * std::log2(bits) / 16));
    return {{base[0].value * exponent, power(base[0].ways, exponent)}};
  }
  const std::int64_t step = step_of(base);
  if (degree_of(base, step) <= kHighestDegreeForRecurrence) {
    const auto terms = static_cast<double>(degree_of(base, step) * exponent);
    Work::require_room(terms, bits);
    work.spend(terms * static_cast<double>(base.size()) *
               (kStepsForATerm + (bits / GMP_NUMB_BITS * limbs_in(base[0].ways))));
    return power_by_recurrence(base, exponent, step);
  }
  const Polynomial half = power(base, exponent / 2, work);
  const Polynomial square = product(half, half, work);
  return exponent % 2 == 0 ? square : product(square, base, work);
}

}  // namespace alea::notation
