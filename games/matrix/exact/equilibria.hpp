// The Nash equilibria and the dominated moves of a game in normal form.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "games/matrix/exact/polytope.hpp"
#include "games/matrix/matrix.hpp"

namespace alea::exact {

using Bimatrix = std::array<PayoffMatrix, 2>;  // by seat
using Mixes = std::array<Mix, 2>;

Bimatrix bimatrix_of(const Matrix& game);
mpq_class mean_payoff(const Bimatrix& game, const Mixes& mixes, int seat);

// Every equilibrium is a mixture of the extreme ones.
class ExtremeEquilibria {
 public:
  explicit ExtremeEquilibria(const Bimatrix& game);

  // Those with the fewest moves in play come first, then those with the highest sum of payoffs,
  // and then the most even.
  std::size_t size() const { return pairs_.size(); }
  Mixes operator[](std::size_t index) const;

  // Whether there are infinitely many equilibria in all.
  bool has_continuum() const { return has_continuum_; }

  // A game is degenerate if some mix has more best responses than it has moves in play.
  struct Degeneracy {
    int seat;  // whose mix it is
    Vertex vertex;
  };
  std::optional<Degeneracy> degeneracy() const;

 private:
  std::array<std::vector<Vertex>, 2> vertices_;  // by the seat whose mixes they are
  std::vector<std::array<std::size_t, 2>> pairs_;
  bool has_continuum_ = false;
};

struct DominatedMove {
  int seat;
  std::size_t move;
  Mix by;
  bool strictly;
  int stage;  // from 1; a later one leaves out the strictly dominated moves of those before
};

// After the first stage it gives strictly dominated moves only, since removing weakly dominated
// ones in another order can leave another game.
std::vector<DominatedMove> dominated_moves(const Bimatrix& game);

}  // namespace alea::exact
