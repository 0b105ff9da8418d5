// Interval arithmetic gives the least and the most that each operation can come to.
#include "notation/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace alea::notation {
namespace {

struct Bounds {
  double largest() const { return std::max(-least, most); }

  double least, most;
};

Bounds around(std::initializer_list<double> values) { return {std::min(values), std::max(values)}; }

Bounds product(Bounds a, Bounds b) {
  return around({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
}

Bounds combined(Operator op, Bounds a, Bounds b) {
  switch (op) {
    case Operator::add:
      return {a.least + b.least, a.most + b.most};
    case Operator::subtract:
      return {a.least - b.most, a.most - b.least};
    case Operator::multiply:
      return product(a, b);
    case Operator::divide:
      if (b.least < 1) return {-a.largest(), a.largest()};
      return {std::floor(std::min(a.least / b.least, a.least / b.most)),
              std::floor(std::max(a.most / b.least, a.most / b.most))};
    case Operator::min:
      return {std::min(a.least, b.least), std::min(a.most, b.most)};
    case Operator::max:
      return {std::max(a.least, b.least), std::max(a.most, b.most)};
    default:
      return {0, 1};
  }
}

// What one die of a pool takes.
struct Rolls {
  double usual = 1;    // on average
  double longest = 1;  // the dice in a run of explosions that no simulation will outdo
};

Rolls rolls_of_a_die(const Notation& notation, const Operation& dice) {
  constexpr double kNever = 1e-40;
  const Pool& pool = dice.pool;
  if (pool.rerolled.empty() && pool.explosion == Explosion::none) return {};
  double rerolled = 0;
  double standing = 0;
  double exploding = 0;
  for (int side = 0; side < pool.sides; ++side) rerolled += pool.rerolls(pool.face(side)) ? 1 : 0;
  for (int side = 0; side < pool.sides; ++side) {
    const std::int64_t face = pool.face(side);
    const double ways = (pool.rerolls_once ? rerolled : 0) + (pool.rerolls(face) ? 0 : pool.sides);
    standing += ways;
    if (pool.explosion != Explosion::none && pool.exploding.has(face)) exploding += ways;
  }
  if (standing == 0)
    notation.refuse(dice.column,
                    "this never ends, since every face is rolled again; match fewer faces, or use "
                    "ro to roll again only once");
  if (exploding == standing)
    notation.refuse(
        dice.column,
        "this never ends, since every face that stands explodes; leave a face that does not");
  const double tries =
      pool.rerolls_once ? 1 + (rerolled / pool.sides) : pool.sides / (pool.sides - rerolled);
  const double again = exploding / standing;
  return {tries / (1 - again), again > 0 ? std::ceil(std::log(kNever) / std::log(again)) : 1};
}

Bounds bounds_of(const Pool& pool, Bounds count, const Rolls& rolls) {
  Bounds die = {1, static_cast<double>(pool.sides)};
  if (!pool.listed.empty())
    die = {static_cast<double>(std::ranges::min(pool.listed)),
           static_cast<double>(std::ranges::max(pool.listed))};
  if (pool.successes) die = {pool.failures ? -1.0 : 0.0, 1};
  return product(die, {pool.selections.empty() ? std::max(count.least, 0.0) : 0,
                       std::max(count.most, 0.0) * rolls.longest});
}

}  // namespace

void check_limits(const Notation& notation) {
  std::vector<Bounds> stack;
  double all_rolls = 0;
  for (const Operation& operation : notation.operations) {
    double largest_on_the_way = 0;
    if (operation.op == Operator::number) {
      stack.push_back(around({static_cast<double>(operation.number)}));
    } else if (operation.op == Operator::negate) {
      stack.back() = {-stack.back().most, -stack.back().least};
    } else if (operation.op == Operator::pool) {
      if (stack.back().most < 0) notation.refuse_negative_count(operation);
      const Rolls rolls = rolls_of_a_die(notation, operation);
      all_rolls += stack.back().most * rolls.usual;
      if (all_rolls > kMostRolls) {
        notation.refuse(operation.column,
                        fmt::format("a total would take over {} dice, counting those that are "
                                    "rolled again or added; use fewer",
                                    with_commas(kMostRolls)));
      }
      largest_on_the_way =
          bounds_of({.sides = operation.pool.sides, .listed = operation.pool.listed}, {1, 1}, rolls)
              .largest();
      stack.back() = bounds_of(operation.pool, stack.back(), rolls);
    } else {
      const Bounds right = stack.back();
      stack.pop_back();
      if (operation.op == Operator::divide && right.largest() == 0)
        notation.refuse_zero_divisor(operation);
      stack.back() = combined(operation.op, stack.back(), right);
    }
    if (std::max(largest_on_the_way, stack.back().largest()) > static_cast<double>(kLargestValue))
      notation.refuse(operation.column, "this could come to over 10^15; use smaller numbers");
  }
}

}  // namespace alea::notation
