// The score of the dice that a pool keeps, by dynamic programming over the faces.
#pragma once

#include <array>
#include <span>

#include "notation/exact/polynomial.hpp"
#include "notation/notation.hpp"

namespace alea::notation {

// The dice are of up to two kinds, which share no face: those that explode, and those that do not.
struct ScoredFace {
  std::int64_t score;
  mpz_class ways;
  int kind = 0;
};
using DiceOfEachKind = std::array<std::int64_t, 2>;

// `faces` are in ascending order.
Polynomial kept_score(std::vector<ScoredFace> faces, DiceOfEachKind dice,
                      std::span<const Selection> selections, Work& work);

}  // namespace alea::notation
