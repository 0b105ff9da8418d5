// A number that stays an exact fraction for as long as it can.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace alea::exact {

// Arithmetic on two fractions gives a fraction until that grows too long to be worth reading;
// anything that touches floating point is floating point. So a solver is written once, and whether
// it works in fractions depends only on the 1 that it starts from.
class Number {
 public:
  struct Ratio;  // in rational.hpp

  Number() = default;  // zero, exactly

  static Number of(Ratio ratio);
  static Number whole(std::int64_t value);
  static Number floating(double value) { return {value, false, nullptr}; }
  // The shortest decimal that reads back as `value`: what the user typed. 0.9 is 9/10.
  static Number decimal(double value);
  static Number one(bool as_fraction) { return as_fraction ? whole(1) : floating(1); }

  double value() const { return value_; }
  bool is_zero() const { return value_ == 0; }
  bool is_fraction() const { return is_fraction_; }
  // "28/3", "2"; empty if the number is floating point or too long to read.
  std::string fraction() const;

  Number& operator+=(const Number& other) {
    if (is_fraction_ && other.is_fraction_) return *this = combine(*this, '+', other);
    value_ += other.value_;
    is_fraction_ = false;
    if (ratio_) ratio_.reset();
    return *this;
  }

  friend Number operator+(Number a, const Number& b) { return a += b; }
  friend Number operator-(const Number& a, const Number& b) {
    return a.is_fraction_ && b.is_fraction_ ? combine(a, '-', b) : floating(a.value_ - b.value_);
  }
  friend Number operator*(const Number& a, const Number& b) {
    if (a.is_exactly_zero() || b.is_exactly_zero()) return {};
    return a.is_fraction_ && b.is_fraction_ ? combine(a, '*', b) : floating(a.value_ * b.value_);
  }
  friend Number operator/(const Number& a, const Number& b) {
    if (a.is_exactly_zero()) return {};
    return a.is_fraction_ && b.is_fraction_ ? combine(a, '/', b) : floating(a.value_ / b.value_);
  }
  friend Number operator*(const Number& a, std::int64_t b) {
    if (b == 1) return a;
    return a.is_fraction_ ? a * whole(b) : floating(a.value_ * static_cast<double>(b));
  }
  friend Number operator/(const Number& a, std::int64_t b) {
    if (b == 1) return a;
    return a.is_fraction_ ? a / whole(b) : floating(a.value_ / static_cast<double>(b));
  }
  friend bool operator==(const Number& a, const Number& b) { return (a - b).is_zero(); }

 private:
  Number(double value, bool is_fraction, std::shared_ptr<const Ratio> ratio)
      : value_(value), is_fraction_(is_fraction), ratio_(std::move(ratio)) {}
  static Number combine(const Number& a, char operation, const Number& b);
  bool is_exactly_zero() const { return is_fraction_ && !ratio_; }

  double value_ = 0;
  bool is_fraction_ = true;
  std::shared_ptr<const Ratio> ratio_;  // null for zero and for floating point
};

}  // namespace alea::exact
