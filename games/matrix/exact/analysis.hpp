// What the solver knows of a study of `matrix`, in exact fractions.
#pragma once

#include <optional>

#include "core/explanation.hpp"
#include "exact/distributions.hpp"
#include "games/matrix/exact/equilibria.hpp"

namespace alea::exact {

struct MatrixAnalysis {
  // Found when first needed, since fixed strategies can be played without them.
  const ExtremeEquilibria& equilibria() {
    if (!found) found.emplace(payoffs);
    return *found;
  }

  Bimatrix payoffs;
  Mixes mixes;  // of the seated strategies
  std::optional<ExtremeEquilibria> found;
};

Distributions distributions_of(const Bimatrix& game, const Mixes& mixes, const Measures& measures);

// The tables of the equilibria and of the dominated moves.
Explanation tables_of(const Matrix& game, MatrixAnalysis& analysis);

}  // namespace alea::exact
