#include "notation/exact/counts.hpp"

#include <algorithm>
#include <cmath>

namespace alea::notation {
namespace {

constexpr mp_bitcnt_t kBitsWhenRounded = 160;
// Of all the ways of a distribution together. Fractions are given up beyond this.
constexpr double kMostBitsInFull = 4e7;

double spread_of(const Counts& counts) {
  return counts.terms.empty()
             ? 0
             : static_cast<double>(counts.terms.back().value - counts.terms[0].value);
}

double size_of(const Counts& counts) { return static_cast<double>(counts.terms.size()); }

// Goes through the values of both in ascending order, with the ways of each.
void for_each_value(const Counts& a, const Counts& b, const auto& use) {
  const mpz_class none;
  auto left = a.terms.begin();
  auto right = b.terms.begin();
  while (left != a.terms.end() || right != b.terms.end()) {
    const bool takes_left =
        right == b.terms.end() || (left != a.terms.end() && left->value <= right->value);
    const bool takes_right =
        left == a.terms.end() || (right != b.terms.end() && right->value <= left->value);
    use(takes_left ? left->value : right->value, takes_left ? left->ways : none,
        takes_right ? right->ways : none);
    if (takes_left) ++left;
    if (takes_right) ++right;
  }
}

}  // namespace

mpq_class Counts::chance(const mpz_class& ways) const {
  mpq_class fraction(ways, total);
  fraction.canonicalize();
  return fraction;
}

double Counts::rough_chance(const mpz_class& ways) const {
  long above = 0;
  long below = 0;
  const double ratio =
      mpz_get_d_2exp(&above, ways.get_mpz_t()) / mpz_get_d_2exp(&below, total.get_mpz_t());
  return std::scalbln(ratio, above - below);
}

Counts shortened(Counts counts) {
  if (bits_in(counts.total) <= kBitsWhenRounded + 1) return counts;
  for (Term& term : counts.terms) term.ways = (term.ways << kBitsWhenRounded) / counts.total;
  std::erase_if(counts.terms, [](const Term& term) { return term.ways == 0; });
  counts.total = mpz_class(1) << kBitsWhenRounded;
  return counts;
}

Counts negated(Counts counts) {
  std::ranges::reverse(counts.terms);
  for (Term& term : counts.terms) term.value = -term.value;
  return counts;
}

Counts sum_of(const Counts& a, const Counts& b, Work& work) {
  const double values = std::min(size_of(a) * size_of(b), spread_of(a) + spread_of(b) + 1);
  const bool is_in_full = a.is_complete() && b.is_complete() &&
                          values * (bits_in(a.total) + bits_in(b.total)) <= kMostBitsInFull;
  if (is_in_full) return {product(a.terms, b.terms, work), a.total * b.total};
  const Counts left = shortened(a);
  const Counts right = shortened(b);
  return shortened({product(left.terms, right.terms, work), left.total * right.total});
}

Counts sum_of_copies(const Counts& each, std::int64_t copies, Work& work) {
  const auto times = static_cast<double>(copies);
  const double values = std::min(std::pow(size_of(each), times), (spread_of(each) * times) + 1);
  if (copies <= 1 ||
      (each.is_complete() && values * bits_in(each.total) * times <= kMostBitsInFull))
    return {power(each.terms, copies, work), power(each.total, copies)};
  const Counts half = shortened(sum_of_copies(each, copies / 2, work));
  const Counts both = shortened({product(half.terms, half.terms, work), half.total * half.total});
  return copies % 2 == 0 ? both : sum_of(both, each, work);
}

Counts greater_of(const Counts& a, const Counts& b, Work& work) {
  const double bits = bits_in(a.total) + bits_in(b.total);
  Work::require_room(size_of(a) + size_of(b), bits);
  work.spend((size_of(a) + size_of(b)) * (100 + (bits * bits / 8192)));
  Counts greater{.total = a.total * b.total};
  mpz_class a_below;
  mpz_class b_up_to;
  for_each_value(a, b, [&](std::int64_t value, const mpz_class& of_a, const mpz_class& of_b) {
    b_up_to += of_b;
    if (mpz_class ways = (of_a * b_up_to) + (of_b * a_below); ways != 0)
      greater.terms.push_back({value, std::move(ways)});
    a_below += of_a;
  });
  return greater;
}

Counts compared(const Counts& a, const Counts& b, Orders is_true) {
  Counts result = {{{0}, {1}}, a.total * b.total};
  mpz_class a_below;
  mpz_class b_below;
  for_each_value(a, b, [&](std::int64_t /*value*/, const mpz_class& of_a, const mpz_class& of_b) {
    result.terms[is_true.less ? 1 : 0].ways += of_b * a_below;
    result.terms[is_true.equal ? 1 : 0].ways += of_a * of_b;
    result.terms[is_true.greater ? 1 : 0].ways += of_a * b_below;
    a_below += of_a;
    b_below += of_b;
  });
  std::erase_if(result.terms, [](const Term& term) { return term.ways == 0; });
  return result;
}

Counts combined(const Counts& a, const Counts& b,
                const std::function<std::int64_t(std::int64_t, std::int64_t)>& function,
                Work& work) {
  const double steps_for_a_pair = 150 + (bits_in(a.total) * bits_in(b.total) / 4096);
  work.foresee(size_of(a) * size_of(b) * steps_for_a_pair);
  PolynomialSum sum(work);
  for (const Term& left : a.terms) {
    work.spend(size_of(b) * steps_for_a_pair);
    Work::require_room(static_cast<double>(sum.size()), bits_in(a.total) + bits_in(b.total));
    for (const Term& right : b.terms)
      sum[function(left.value, right.value)] += left.ways * right.ways;
  }
  return {sum.take(), a.total * b.total};
}

Counts mixture(const Counts& first, const std::function<Counts(std::int64_t)>& given, Work& work) {
  if (first.terms.size() == 1 && first.is_complete()) return given(first.terms[0].value);
  // The largest comes first, since the others' totals mostly divide its own.
  PolynomialSum sum(work);
  mpz_class common = 1;
  for (auto term = first.terms.rbegin(); term != first.terms.rend(); ++term) {
    const Counts part = first.is_complete() ? given(term->value) : shortened(given(term->value));
    if (const mpz_class wider = lcm(common, part.total); wider != common) {
      sum.add(sum.take(), 0, wider / common);
      common = wider;
    }
    sum.add(part.terms, 0, term->ways * (common / part.total));
  }
  return {sum.take(), common * first.total};
}

}  // namespace alea::notation
