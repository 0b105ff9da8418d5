#include "games/matrix/exact/polytope.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/context.hpp"

namespace alea::exact {
namespace {

// The system A y + s = 1, with y and s at least 0, solved for one basic variable in each row. The
// columns are s, then y, then the constants. Integer pivoting keeps every entry a whole number,
// which is to be divided by the determinant.
class Tableau {
 public:
  explicit Tableau(const PayoffMatrix& payoffs)
      : slacks_(payoffs.size()), constants_(slacks_ + payoffs[0].size()) {
    // Payoffs are shifted above 0 and scaled to whole numbers, which changes no best response.
    mpq_class least = payoffs[0][0];
    mpz_class scale = 1;
    for (const auto& row : payoffs) {
      for (const mpq_class& payoff : row) {
        least = std::min(least, payoff);
        scale = lcm(scale, payoff.get_den());
      }
    }
    for (std::size_t move = 0; move < slacks_; ++move) {
      std::vector<mpz_class>& row = rows_.emplace_back(slacks_);
      row[move] = 1;
      for (const mpq_class& payoff : payoffs[move])
        row.emplace_back(((payoff - least) * scale) + 1);
      row.emplace_back(1);
      basic_.push_back(move);
    }
  }

  std::size_t variables() const { return constants_; }
  std::size_t basic_in(std::size_t row) const { return basic_[row]; }
  MoveSet basis() const {
    return std::accumulate(
        basic_.begin(), basic_.end(), MoveSet{0},
        [](MoveSet set, std::size_t variable) { return set | (1U << variable); });
  }

  // The minimum ratio test. Ties are broken lexicographically, so every step can be undone and a
  // degenerate polytope is walked as a slightly perturbed one.
  std::size_t leaving_row(std::size_t entering) const {
    std::size_t best = rows_.size();
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (rows_[row][entering] > 0 && (best == rows_.size() || is_tighter(row, best, entering)))
        best = row;
    }
    return best;
  }

  void pivot(std::size_t pivot_row, std::size_t entering) {
    const std::vector<mpz_class>& kept = rows_[pivot_row];
    for (std::vector<mpz_class>& row : rows_) {
      if (&row == &kept) continue;
      const mpz_class factor = row[entering];
      for (std::size_t column = 0; column < row.size(); ++column) {
        if (row[column] == 0 && kept[column] == 0) continue;
        mpz_ptr entry = row[column].get_mpz_t();
        mpz_mul(entry, entry, kept[entering].get_mpz_t());
        mpz_submul(entry, factor.get_mpz_t(), kept[column].get_mpz_t());
        mpz_divexact(entry, entry, determinant_.get_mpz_t());
      }
    }
    determinant_ = kept[entering];
    basic_[pivot_row] = entering;
  }

  // The variables that are above 0. They identify the vertex.
  MoveSet positive() const {
    MoveSet set = 0;
    for (std::size_t row = 0; row < rows_.size(); ++row)
      set |= rows_[row][constants_] > 0 ? 1U << basic_[row] : 0;
    return set;
  }

  bool is_origin() const { return positive() >> slacks_ == 0; }

  Vertex vertex() const {
    Mix mix(constants_ - slacks_);
    for (std::size_t row = 0; row < rows_.size(); ++row) {
      if (basic_[row] >= slacks_) mix[basic_[row] - slacks_] = rows_[row][constants_];
    }
    const mpq_class total = std::accumulate(mix.begin(), mix.end(), mpq_class());
    for (mpq_class& chance : mix) chance /= total;
    return {mix, positive() >> slacks_, ~positive() & ((1U << slacks_) - 1)};
  }

 private:
  bool is_tighter(std::size_t a, std::size_t b, std::size_t entering) const {
    const auto order = [&](std::size_t column) {
      return cmp(rows_[a][column] * rows_[b][entering], rows_[b][column] * rows_[a][entering]);
    };
    int found = order(constants_);
    for (std::size_t column = 0; found == 0; ++column) found = order(column);
    return found < 0;
  }

  std::size_t slacks_;
  std::size_t constants_;
  std::vector<std::vector<mpz_class>> rows_;
  std::vector<std::size_t> basic_;
  mpz_class determinant_ = 1;
};

}  // namespace

std::vector<mpq_class> payoffs_against(const PayoffMatrix& payoffs, const Mix& mix) {
  std::vector<mpq_class> means;
  means.reserve(payoffs.size());
  for (const auto& row : payoffs)
    means.push_back(std::inner_product(row.begin(), row.end(), mix.begin(), mpq_class()));
  return means;
}

// A depth-first search of the bases, on one tableau that pivots back to retreat.
std::vector<Vertex> vertices_of(const PayoffMatrix& payoffs) {
  struct Step {
    std::size_t row, left;     // the pivot that undoes it
    std::size_t entering = 0;  // the next variable to try
  };
  Tableau tableau(payoffs);
  std::set<MoveSet> bases = {tableau.basis()};
  std::set<MoveSet> listed;
  std::vector<Vertex> vertices;
  std::vector<Step> path(1);
  for (;;) {
    const std::size_t entering = path.back().entering++;
    if (entering == tableau.variables()) {
      if (path.size() == 1) return vertices;
      tableau.pivot(path.back().row, path.back().left);
      path.pop_back();
      continue;
    }
    const MoveSet basis = tableau.basis();
    if ((basis >> entering & 1U) != 0) continue;
    const std::size_t row = tableau.leaving_row(entering);
    const std::size_t left = tableau.basic_in(row);
    if (!bases.insert(basis ^ (1U << entering) ^ (1U << left)).second) continue;
    throw_if_stopped();
    tableau.pivot(row, entering);
    path.push_back({row, left});
    if (!tableau.is_origin() && listed.insert(tableau.positive()).second)
      vertices.push_back(tableau.vertex());
  }
}

}  // namespace alea::exact
