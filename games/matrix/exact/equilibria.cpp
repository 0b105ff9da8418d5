#include "games/matrix/exact/equilibria.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>
#include <tuple>

#include "core/context.hpp"
#include "exact/rational.hpp"

namespace alea::exact {
namespace {

bool is_subset(MoveSet part, MoveSet whole) { return (part & ~whole) == 0; }

mpq_class fraction_of(const Matrix::Payoff& payoff) {
  return decimal_fraction(payoff.numerator) / decimal_fraction(payoff.denominator);
}

using Moves = std::vector<std::size_t>;

PayoffMatrix restricted(const PayoffMatrix& payoffs, const Moves& own, const Moves& others) {
  PayoffMatrix part;
  for (const std::size_t move : own) {
    std::vector<mpq_class>& row = part.emplace_back();
    for (const std::size_t other : others) row.push_back(payoffs[move][other]);
  }
  return part;
}

// A move is undominated if and only if it is a best response to some mix that plays every move.
bool is_dominated(std::size_t move, const std::vector<Vertex>& vertices) {
  MoveSet covered = 0;
  for (const Vertex& vertex : vertices)
    covered |= (vertex.responses >> move & 1U) != 0 ? vertex.support : 0;
  return std::popcount(covered) < std::ssize(vertices[0].mix);
}

struct Dominator {
  Mix mix;
  bool strictly;
};

// For a dominated move. This solves the zero-sum game in which the seat gains what it gets over
// that move. A single move is preferred to a mix that dominates no more strictly.
Dominator dominator_of(std::size_t move, const PayoffMatrix& payoffs) {
  PayoffMatrix losses(payoffs[0].size());  // the other seat's gains in that game
  for (std::size_t other = 0; other < losses.size(); ++other) {
    for (const auto& row : payoffs) losses[other].emplace_back(payoffs[move][other] - row[other]);
  }
  const auto merit = [&](const Vertex& vertex) {
    const std::vector<mpq_class> lost = payoffs_against(losses, vertex.mix);
    const auto [least, most] = std::ranges::minmax_element(lost);
    return std::tuple(-sgn(*most), *least < 0, -std::popcount(vertex.support));
  };
  const std::vector<Vertex> vertices = vertices_of(losses);
  const Vertex& best = *std::ranges::max_element(vertices, {}, merit);
  return {best.mix, std::get<0>(merit(best)) > 0};
}

// One stage for one seat, with moves numbered as in the whole game.
std::vector<DominatedMove> dominated_among(const Bimatrix& game, const std::array<Moves, 2>& left,
                                           int seat, int stage) {
  const PayoffMatrix payoffs = restricted(game[seat], left[seat], left[1 - seat]);
  const std::vector<Vertex> vertices = vertices_of(payoffs);
  std::vector<DominatedMove> found;
  for (std::size_t move = 0; move < payoffs.size(); ++move) {
    if (!is_dominated(move, vertices)) continue;
    const auto [mix, strictly] = dominator_of(move, payoffs);
    if (!strictly && stage > 1) continue;
    Mix by(game[seat].size());
    for (std::size_t each = 0; each < mix.size(); ++each) by[left[seat][each]] = mix[each];
    found.push_back({seat, left[seat][move], by, strictly, stage});
  }
  return found;
}

}  // namespace

Bimatrix bimatrix_of(const Matrix& game) {
  Bimatrix payoffs = {PayoffMatrix(game.moves[0].size()), PayoffMatrix(game.moves[1].size())};
  for (std::size_t row = 0; row < payoffs[0].size(); ++row) {
    for (std::size_t column = 0; column < payoffs[1].size(); ++column) {
      payoffs[0][row].push_back(fraction_of(game.payoffs[row][column][0]));
      payoffs[1][column].push_back(fraction_of(game.payoffs[row][column][1]));
    }
  }
  return payoffs;
}

mpq_class mean_payoff(const Bimatrix& game, const Mixes& mixes, int seat) {
  const std::vector<mpq_class> by_move = payoffs_against(game[seat], mixes[1 - seat]);
  return std::inner_product(by_move.begin(), by_move.end(), mixes[seat].begin(), mpq_class());
}

ExtremeEquilibria::ExtremeEquilibria(const Bimatrix& game)
    : vertices_{vertices_of(game[1]), vertices_of(game[0])} {
  using Rank = std::tuple<int, mpq_class, mpq_class, MoveSet, MoveSet>;
  std::vector<std::pair<Rank, std::array<std::size_t, 2>>> ranked;
  std::array<std::set<std::size_t>, 2> used;
  for (std::size_t i = 0; i < vertices_[0].size(); ++i) {
    throw_if_stopped();
    for (std::size_t j = 0; j < vertices_[1].size(); ++j) {
      const Vertex& x = vertices_[0][i];
      const Vertex& y = vertices_[1][j];
      if (!is_subset(x.support, y.responses) || !is_subset(y.support, x.responses)) continue;
      const Mixes mixes = {x.mix, y.mix};
      const mpq_class first = mean_payoff(game, mixes, 0);
      const mpq_class second = mean_payoff(game, mixes, 1);
      ranked.push_back({{std::popcount(x.support) + std::popcount(y.support), -first - second,
                         -std::min(first, second), x.support, y.support},
                        {i, j}});
      used[0].insert(i);
      used[1].insert(j);
    }
  }
  std::ranges::sort(ranked);
  for (const auto& [rank, pair] : ranked) pairs_.push_back(pair);
  has_continuum_ = std::min(used[0].size(), used[1].size()) < pairs_.size();
}

Mixes ExtremeEquilibria::operator[](std::size_t index) const {
  return {vertices_[0][pairs_[index][0]].mix, vertices_[1][pairs_[index][1]].mix};
}

std::optional<ExtremeEquilibria::Degeneracy> ExtremeEquilibria::degeneracy() const {
  std::optional<Degeneracy> plainest;
  for (const int seat : {0, 1}) {
    for (const Vertex& vertex : vertices_[seat]) {
      const int played = std::popcount(vertex.support);
      if (std::popcount(vertex.responses) > played &&
          (!plainest || played < std::popcount(plainest->vertex.support)))
        plainest = {seat, vertex};
    }
  }
  return plainest;
}

std::vector<DominatedMove> dominated_moves(const Bimatrix& game) {
  std::array<Moves, 2> left = {Moves(game[0].size()), Moves(game[1].size())};
  for (Moves& moves : left) std::iota(moves.begin(), moves.end(), 0);
  std::vector<DominatedMove> found;
  for (int stage = 1;; ++stage) {
    const std::array<Moves, 2> before = left;
    for (const int seat : {0, 1}) {
      for (const DominatedMove& dominated : dominated_among(game, before, seat, stage)) {
        if (dominated.strictly) std::erase(left[seat], dominated.move);
        found.push_back(dominated);
      }
    }
    if (left == before) return found;
  }
}

}  // namespace alea::exact
