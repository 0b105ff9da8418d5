// Nash's bargaining solution, where both sides' utilities are linear in money.
#pragma once

namespace alea {

// One side's payoff. It gets `fallback` with no deal, and a deal adds `surplus` to the two sides
// together. The split maximises own_gain^power * other_gain^(1 - power).
template <class Number>
Number nash_split(const Number& fallback, const Number& surplus, const Number& power) {
  return fallback + (power * surplus);
}

}  // namespace alea
