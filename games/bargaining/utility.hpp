// What a share of the pie is worth to a seat.
#pragma once

#include <memory>
#include <optional>

#include "core/value.hpp"

namespace alea {

namespace lua {
class Expression;
}

// A rising function of the seat's own share, which is 0 for no share.
class Utility {
 public:
  explicit Utility(double exponent) : exponent_(exponent) {}
  // From a Lua expression in x, less its value at 0. Refuses one that is not rising and concave.
  Utility(const Value& expression, int seat);

  double operator()(double share) const;

  // Set if the utility is `of_all() * share^exponent`.
  std::optional<double> exponent() const { return exponent_; }
  double of_all() const { return of_all_; }
  // The expression's own value at 0.
  double origin() const { return origin_; }
  // A bound on the rounding error of a value.
  double rounding() const;

 private:
  std::shared_ptr<const lua::Expression> expression_;
  std::optional<double> exponent_;
  double origin_ = 0;
  double of_all_ = 1;
};

}  // namespace alea
