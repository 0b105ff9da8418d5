#include "games/bargaining/utility.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <numeric>
#include <vector>

#include "script/expression.hpp"

namespace alea {
namespace {

constexpr int kUtilityCells = 4096;  // an expression is checked at the ends of this many
constexpr double kSmallestUtility = 1e-9;
constexpr double kLargestUtility = 1e15;

double share_at(int point) { return point / double{kUtilityCells}; }

// Wide intervals come first, so that a failure is shown at the plainest shares.
void require_rising_and_concave(const lua::Expression& expression,
                                const std::vector<double>& values, double rounding) {
  for (int width = kUtilityCells; width > 0; width /= 2) {
    for (int low = 0, high = width; high <= kUtilityCells; low += width, high += width) {
      if (values[high] > values[low]) continue;
      throw expression.error(fmt::format(
          "is not rising: it is {:.9g} at x = {:g} and {:.9g} at x = {:g}. Give one by which a "
          "larger share is always worth more",
          values[low], share_at(low), values[high], share_at(high)));
    }
  }
  for (int reach = kUtilityCells / 2; reach > 0; reach /= 2) {
    for (int middle = reach; middle < kUtilityCells; middle += reach) {
      const double chord = std::midpoint(values[middle - reach], values[middle + reach]);
      if (values[middle] >= chord - (2 * rounding)) continue;
      throw expression.error(fmt::format(
          "is not concave: at x = {:g} it is {:.9g}, below the {:.9g} that is halfway between its "
          "values at {:g} and {:g}. Give one whose slope never rises, such as \"math.sqrt(x)\"",
          share_at(middle), values[middle], chord, share_at(middle - reach),
          share_at(middle + reach)));
    }
  }
}

}  // namespace

Utility::Utility(const Value& expression, int seat)
    : expression_(std::make_shared<lua::Expression>(expression, "x",
                                                    fmt::format("seat {}'s 'utility'", seat + 1))) {
  std::vector<double> values;
  for (int point = 0; point <= kUtilityCells; ++point)
    values.push_back((*expression_)(share_at(point)));
  origin_ = values.front();
  of_all_ = values.back() - origin_;
  require_rising_and_concave(*expression_, values, rounding());
  if (of_all_ < kSmallestUtility || of_all_ > kLargestUtility) {
    throw expression_->error(
        fmt::format("rises by {:g} from x = 0 to 1; scale it to rise by {:g} to {:g}", of_all_,
                    kSmallestUtility, kLargestUtility));
  }
  // A concave function that meets its chord in the middle is that chord.
  if (values[kUtilityCells / 2] - origin_ <= (of_all_ / 2) + rounding()) exponent_ = 1;
}

double Utility::operator()(double share) const {
  if (exponent_) return of_all_ * std::pow(share, *exponent_);
  return (*expression_)(share)-origin_;
}

double Utility::rounding() const {
  constexpr double kOperations = 8;  // that an expression is taken to round in
  return kOperations * std::numeric_limits<double>::epsilon() * (std::abs(origin_) + of_all_);
}

}  // namespace alea
