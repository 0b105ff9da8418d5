// A game in normal form: seat 1 picks a row and seat 2 a column, at once, and the cell pays both.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/declaration.hpp"
#include "core/die.hpp"
#include "core/measures.hpp"

namespace alea {

// Each seat's mixed strategy, as a die with a face for each move.
struct MatrixPolicies {
  // The total weights of both dice divide a number that is no larger than this.
  static constexpr std::uint32_t kMostWeight = 1'000'000'000;

  std::vector<Die> seats;
};

struct Matrix {
  static constexpr std::size_t kMostMoves = 12;

  enum Variables : std::uint8_t { kFirstPayoff, kSecondPayoff, kRow, kColumn };
  // As it was typed: a number, or a fraction such as "1/3".
  struct Payoff {
    double value() const { return numerator / denominator; }

    double numerator;
    double denominator = 1;
  };
  using Payoffs = std::array<Payoff, 2>;  // by seat

  static const Declaration& declaration();
  explicit Matrix(const Setup& setup);
  Measures measures() const;

  // The weights of this seat's moves under a `fixed` strategy. Their sum is above 0.
  std::vector<double> fixed_weights(const Strategy& strategy, int seat) const;

  std::vector<std::vector<Payoffs>> payoffs;  // by row and column
  std::array<Names, 2> moves;                 // by seat
  std::array<Variable, 2> payoff_variables;
};

}  // namespace alea
