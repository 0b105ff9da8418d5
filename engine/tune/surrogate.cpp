#include "engine/tune/surrogate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace alea {
namespace {

// Row i has i + 1 entries.
using LowerTriangle = std::vector<std::vector<double>>;

// Solves L x = b in place, for as many rows as b has.
void substitute_forward(const LowerTriangle& lower, std::span<double> b) {
  for (std::size_t i = 0; i < b.size(); ++i) {
    const double known =
        std::inner_product(b.begin(), b.begin() + std::ssize(lower[i]) - 1, lower[i].begin(), 0.0);
    b[i] = (b[i] - known) / lower[i][i];
  }
}

// The same for the transpose of L.
void substitute_back(const LowerTriangle& lower, std::span<double> b) {
  for (std::size_t i = b.size(); i-- > 0;) {
    b[i] /= lower[i][i];
    for (std::size_t j = 0; j < i; ++j) b[j] -= lower[i][j] * b[i];
  }
}

void factor_by_cholesky(LowerTriangle& matrix) {
  for (std::vector<double>& row : matrix) {
    const std::span<double> before = std::span(row).first(row.size() - 1);
    substitute_forward(matrix, before);
    row.back() = std::sqrt(row.back() -
                           std::inner_product(before.begin(), before.end(), before.begin(), 0.0));
  }
}

}  // namespace

Surrogate::Surrogate(const SearchSpace& space, std::vector<std::pair<SearchPoint, Reading>> known)
    : space_(space), known_(std::move(known)), means_(known_[0].second.values.size()) {
  const auto count = static_cast<double>(known_.size());
  for (std::size_t v = 0; v < means_.size(); ++v) {
    for (const auto& [point, reading] : known_) means_[v] += reading.values[v] / count;
    for (const auto& [point, reading] : known_)
      variance_ += (reading.values[v] - means_[v]) * (reading.values[v] - means_[v]);
  }
  // The known points crowd round the best, so the whole space varies more than they do.
  constexpr double kWiderSpread = 4;
  variance_ =
      std::max(kWiderSpread * variance_ / count / static_cast<double>(means_.size()), 1e-300);
  fit_ = fitted(2);
  for (const double length : {1.0, 0.5, 0.25, 0.125}) {
    if (Fit other = fitted(length); other.log_likelihood > fit_.log_likelihood)
      fit_ = std::move(other);
  }
}

// The rational quadratic kernel. Two values of a list with no order are half a range apart.
double Surrogate::correlation(const SearchPoint& a, const SearchPoint& b, double length) const {
  double square = 0;
  for (std::size_t d = 0; d < a.size(); ++d) {
    if (a[d] == b[d]) continue;
    const Dimension& dimension = space_.dimensions()[d];
    const double apart = dimension.is_ordered() ? static_cast<double>(a[d] - b[d]) /
                                                      static_cast<double>(dimension.size())
                                                : 0.5;
    square += apart * apart;
  }
  const double root = 1 + (square / (4 * length * length));
  return 1 / (root * root);
}

Surrogate::Fit Surrogate::fitted(double length) const {
  constexpr double kLeastNoise = 1e-5;  // which keeps the matrix well conditioned
  LowerTriangle lower(known_.size());
  for (std::size_t i = 0; i < known_.size(); ++i) {
    lower[i].resize(i + 1);
    for (std::size_t j = 0; j < i; ++j)
      lower[i][j] = correlation(known_[i].first, known_[j].first, length);
    const double error = known_[i].second.error;
    lower[i][i] = 1 + kLeastNoise + std::min(error * error / variance_, 1e6);
  }
  factor_by_cholesky(lower);

  Fit fit = {length, 0, {means_.size(), std::vector<double>(known_.size())}};
  for (std::size_t v = 0; v < means_.size(); ++v) {
    std::vector<double>& weights = fit.weights[v];
    for (std::size_t i = 0; i < known_.size(); ++i)
      weights[i] = known_[i].second.values[v] - means_[v];
    substitute_forward(lower, weights);
    for (std::size_t i = 0; i < known_.size(); ++i)
      fit.log_likelihood -= (weights[i] * weights[i] / (2 * variance_)) + std::log(lower[i][i]);
    substitute_back(lower, weights);
  }
  return fit;
}

std::vector<double> Surrogate::predict(const SearchPoint& point) const {
  std::vector<double> values = means_;
  for (std::size_t i = 0; i < known_.size(); ++i) {
    const double alike = correlation(point, known_[i].first, fit_.length);
    for (std::size_t v = 0; v < values.size(); ++v) values[v] += alike * fit_.weights[v][i];
  }
  return values;
}

}  // namespace alea
