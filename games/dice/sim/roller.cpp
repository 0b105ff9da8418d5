#include "games/dice/sim/roller.hpp"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

namespace alea::sim {
namespace {

using notation::Operator;

// More dice than this are sorted only once they are all there.
constexpr std::size_t kMostHeldInOrder = 32;

std::int64_t result_of(Operator op, std::int64_t a, std::int64_t b) {
  switch (op) {
    case Operator::add:
      return a + b;
    case Operator::subtract:
      return a - b;
    case Operator::multiply:
      return a * b;
    case Operator::divide:
      return (a / b) - int{a % b != 0 && (a < 0) != (b < 0)};
    case Operator::min:
      return std::min(a, b);
    case Operator::max:
      return std::max(a, b);
    case Operator::less:
      return int{a < b};
    case Operator::at_most:
      return int{a <= b};
    case Operator::at_least:
      return int{a >= b};
    case Operator::greater:
      return int{a > b};
    default:
      return int{a == b};
  }
}

}  // namespace

void Roller::restart() {
  next_ = 0;
  stack_.clear();
  go_to_next_pool();
}

// With one selection of a few dice, only those are held, and the one that a new die puts out is
// settled.
void Roller::hold(const notation::Pool& pool, std::int64_t die) {
  const auto [keeps, highest, count] = pool.selections[0];
  const bool is_full =
      pool.selections.size() == 1 && std::ssize(held_) == count && held_.size() <= kMostHeldInOrder;
  if (!is_full) {
    if (held_.size() < kMostHeldInOrder) {
      for (std::int64_t& other : held_)
        std::tie(other, die) = std::pair(std::min(other, die), std::max(other, die));
    }
    return held_.push_back(die);
  }
  // The die bubbles through the held ones, which needs no branch on its face.
  if (highest && count > 0 && die > held_.front()) {
    for (auto other = held_.rbegin(); other != held_.rend(); ++other)
      std::tie(*other, die) = std::pair(std::max(*other, die), std::min(*other, die));
  } else if (!highest && count > 0 && die < held_.back()) {
    for (std::int64_t& other : held_)
      std::tie(other, die) = std::pair(std::min(other, die), std::max(other, die));
  }
  if (!keeps) sum_ += score_of(pool, die);
}

std::int64_t Roller::end_pool() {
  const notation::Pool& pool = operation().pool;
  if (held_.size() > kMostHeldInOrder) std::ranges::sort(held_);
  std::span<const std::int64_t> left = held_;
  for (const auto [keeps, highest, count] : pool.selections) {
    const std::size_t named = std::min<std::size_t>(count, left.size());
    const std::size_t staying = keeps ? named : left.size() - named;
    left = keeps == highest ? left.last(staying) : left.first(staying);
  }
  std::int64_t value = std::exchange(sum_, 0);
  for (const std::int64_t die : left) value += score_of(pool, die);
  held_.clear();
  stack_.push_back(value);
  ++next_;
  go_to_next_pool();
  return value;
}

void Roller::go_to_next_pool() {
  for (dice_left_ = 0; !is_done(); ++next_) {
    const notation::Operation& now = operation();
    if (now.op == Operator::number) {
      stack_.push_back(now.number);
      continue;
    }
    const std::int64_t top = stack_.back();
    if (now.op == Operator::negate) {
      stack_.back() = -top;
    } else if (now.op != Operator::pool) {
      if (now.op == Operator::divide && top == 0) roll_->refuse_zero_divisor(now);
      stack_.pop_back();
      stack_.back() = result_of(now.op, stack_.back(), top);
    } else if (top != 0) {  // no dice come to 0, which is on the stack already
      if (top < 0) roll_->refuse_negative_count(now);
      dice_left_ = top;
      return stack_.pop_back();
    }
  }
}

}  // namespace alea::sim
