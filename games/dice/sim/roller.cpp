#include "games/dice/sim/roller.hpp"

#include <algorithm>
#include <ranges>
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

void put_in_order(std::int64_t& low, std::int64_t& high) {
  const std::int64_t swapped = (low ^ high) & -static_cast<std::int64_t>(high < low);
  low ^= swapped;
  high ^= swapped;
}

// The positions that are kept, among so many dice in ascending order.
std::pair<std::int64_t, std::int64_t> kept_among(std::int64_t dice, const notation::Pool& pool) {
  std::int64_t first = 0;
  std::int64_t end = dice;
  for (const auto [keeps, highest, count] : pool.selections) {
    const std::int64_t staying =
        keeps ? std::min(count, end - first) : std::max<std::int64_t>(0, end - first - count);
    keeps == highest ? first = end - staying : end = first + staying;
  }
  return {first, end};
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
  // The die bubbles through the held ones, which needs no branch on its face.
  if (is_full && highest) {
    for (std::int64_t& other : held_ | std::views::reverse) put_in_order(die, other);
  } else if (is_full || held_.size() < kMostHeldInOrder) {
    for (std::int64_t& other : held_) put_in_order(other, die);
  }
  if (!is_full) return held_.push_back(die);
  if (!keeps) sum_ += score_of(pool, die);
}

void Roller::add_kept(const notation::Pool& pool, std::span<const int> counts) {
  const auto [first, end] = kept_among(dice_left_, pool);
  std::int64_t below = 0;
  for (int side = 0; const int count : counts) {
    sum_ += (std::clamp(below + count, first, end) - std::clamp(below, first, end)) *
            score_of(pool, ++side);
    below += count;
  }
}

std::int64_t Roller::end_pool() {
  const notation::Pool& pool = operation().pool;
  if (held_.size() > kMostHeldInOrder) std::ranges::sort(held_);
  const auto [first, end] = kept_among(std::ssize(held_), pool);
  std::int64_t value = std::exchange(sum_, 0);
  for (std::int64_t at = first; at < end; ++at) value += score_of(pool, held_[at]);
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
