#include "exact/number.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <utility>

#include "exact/rational.hpp"

namespace alea::exact {
namespace {

// Longer than what is shown, since long fractions can add up to a short one.
constexpr std::size_t kMostBits = 512;
constexpr std::size_t kMostDigitsShown = 64;

std::size_t bits(const mpz_class& number) { return mpz_sizeinbase(number.get_mpz_t(), 2); }

// GMP rounds towards zero, which would make 1/10 print as 0.09999999999999999.
double nearest_double(const mpq_class& ratio) {
  if (bits(ratio.get_num()) <= 53 && bits(ratio.get_den()) <= 53) {
    return ratio.get_num().get_d() / ratio.get_den().get_d();
  }
  return ratio.get_d();
}

}  // namespace

Number Number::of(Ratio ratio) {
  if (ratio.exact == 0) return {};
  const double value = nearest_double(ratio.exact);
  if (!ratio.is_in_full && bits(ratio.exact.get_den()) > kMostBits) return floating(value);
  return {value, true, std::make_shared<const Ratio>(std::move(ratio))};
}

Number Number::whole(std::int64_t value) { return of({mpq_class(static_cast<long>(value))}); }

Number Number::decimal(double value) { return of({decimal_fraction(value)}); }

mpq_class decimal_fraction(double value) {
  std::string digits = fmt::format("{}", value);
  long exponent = 0;
  if (const std::size_t mark = digits.find('e'); mark != std::string::npos) {
    exponent = std::stol(digits.substr(mark + 1));
    digits.resize(mark);
  }
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<long>(digits.size() - point);
  }
  mpz_class scale;
  mpz_ui_pow_ui(scale.get_mpz_t(), 10, static_cast<unsigned long>(std::labs(exponent)));
  const mpq_class whole(mpz_class(digits, 10));
  return exponent < 0 ? mpq_class(whole / scale) : mpq_class(whole * scale);
}

Number Number::combine(const Number& a, char operation, const Number& b) {
  static const mpq_class zero;
  const mpq_class& x = a.ratio_ ? a.ratio_->exact : zero;
  const mpq_class& y = b.ratio_ ? b.ratio_->exact : zero;
  const bool in_full = (a.ratio_ && a.ratio_->is_in_full) || (b.ratio_ && b.ratio_->is_in_full);
  switch (operation) {
    case '+':
      if (!a.ratio_) return b;
      return b.ratio_ ? of({x + y, in_full}) : a;
    case '-':
      return of({x - y, in_full});
    case '*':
      return of({x * y, in_full});
    default:
      return b.ratio_ ? of({x / y, in_full}) : floating(a.value_ / b.value_);
  }
}

std::string Number::fraction() const {
  if (!is_fraction_) return {};
  if (!ratio_) return "0";
  const bool readable =
      ratio_->is_in_full || ratio_->exact.get_den().get_str().size() <= kMostDigitsShown;
  return readable ? ratio_->exact.get_str() : std::string();
}

}  // namespace alea::exact
