// Nash's bargaining solution, where both sides' utilities are linear in money.
#pragma once

namespace alea {

// What a side ends with. It has `fallback` with no deal, and a deal adds `surplus` to the two sides
// together. This maximises its gain to the `power` times the other's gain to the 1 - power.
template <class Number>
Number nash_split(const Number& fallback, const Number& surplus, const Number& power) {
  return fallback + (power * surplus);
}

}  // namespace alea
