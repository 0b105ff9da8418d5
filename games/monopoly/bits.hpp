// Small sets of deeds, seats or decisions, with a bit for each member.
#pragma once

#include <bit>
#include <cstdint>

namespace alea::monopoly {

using Bits = std::uint64_t;

constexpr Bits only(int member) { return Bits{1} << static_cast<unsigned>(member); }
constexpr bool has(Bits set, int member) {
  return ((set >> static_cast<unsigned>(member)) & 1U) != 0;
}
// Most sets are small, and std::popcount is a library call where the instruction is not assumed.
constexpr int size_of(Bits set) {
  int size = 0;
  for (; set != 0; set &= set - 1) ++size;
  return size;
}
constexpr int first_of(Bits set) { return std::countr_zero(set); }

// A set's members in rising order, for a range-based loop.
class Members {
 public:
  explicit Members(Bits set) : rest_(set) {}

  Members begin() const { return *this; }
  static Members end() { return Members(0); }
  int operator*() const { return first_of(rest_); }
  void operator++() { rest_ &= rest_ - 1; }
  bool operator==(const Members&) const = default;

 private:
  Bits rest_;
};

}  // namespace alea::monopoly
