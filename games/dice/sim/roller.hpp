// Works out a roll one die at a time.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "notation/notation.hpp"

namespace alea::sim {

// It keeps only what the rest of the roll depends on, so equal rollers can share a row of a table.
class Roller {
 public:
  explicit Roller(const notation::Notation& roll) : roll_(&roll) { restart(); }
  void restart();

  bool is_done() const { return next_ == roll_->operations.size(); }
  std::int64_t total() const { return stack_.back(); }

  // The pool that the next die belongs to.
  const notation::Operation& operation() const { return roll_->operations[next_]; }

  // Takes the side that came up, from 0. Returns the pool's value, if that was its last die.
  std::optional<std::int64_t> take(int side) {
    return add_side(operation().pool, side) ? std::optional(end_pool()) : std::nullopt;
  }

  // The same for all the dice of the pool. `side_of(sides)` rolls one.
  void roll_pool(const auto& side_of) {
    const notation::Pool& pool = operation().pool;
    const int sides = pool.sides;
    if (rolls_each_once(pool) && pool.selections.empty()) {
      std::int64_t sum = 0;
      for (std::int64_t left = dice_left_; left > 0; --left)
        sum += score_of(pool, pool.face(side_of(sides)));
      sum_ += sum;
    } else if (is_worth_counting(pool)) {
      std::array<int, kMostSidesCounted> counts;
      std::fill_n(counts.begin(), sides, 0);
      for (std::int64_t left = dice_left_; left > 0; --left) ++counts[side_of(sides)];
      add_kept(pool, std::span(counts).first(sides));
    } else {
      while (!add_side(pool, side_of(sides))) {
      }
    }
    end_pool();
  }

  auto operator<=>(const Roller&) const = default;

 private:
  static constexpr int kMostSidesCounted = 1000;

  static bool rolls_each_once(const notation::Pool& pool) {
    return pool.rerolled.empty() && pool.explosion == notation::Explosion::none;
  }
  // Counting how many dice show each side takes the place of sorting them.
  bool is_worth_counting(const notation::Pool& pool) const {
    return rolls_each_once(pool) && pool.listed.empty() &&
           pool.sides <= std::min<std::int64_t>(4 * dice_left_, kMostSidesCounted);
  }

  static std::int64_t score_of(const notation::Pool& pool, std::int64_t face) {
    if (!pool.successes) return face;
    return int{pool.successes->has(face)} - int{pool.failures && pool.failures->has(face)};
  }

  // Whether the pool has all its dice.
  bool add_side(const notation::Pool& pool, int side) {
    const std::int64_t face = pool.face(side);
    if (!has_rerolled_ && pool.rerolls(face)) {
      has_rerolled_ = pool.rerolls_once;
      return false;
    }
    has_rerolled_ = false;
    const bool explodes = pool.explosion != notation::Explosion::none && pool.exploding.has(face);
    die_ += face;
    if (explodes && pool.explosion == notation::Explosion::compounds) return false;
    if (pool.selections.empty()) {
      sum_ += score_of(pool, die_);
    } else {
      hold(pool, die_);
    }
    die_ = 0;
    return !explodes && --dice_left_ == 0;
  }

  void hold(const notation::Pool& pool, std::int64_t die);
  void add_kept(const notation::Pool& pool, std::span<const int> counts);
  std::int64_t end_pool();
  void go_to_next_pool();

  const notation::Notation* roll_;
  std::size_t next_ = 0;  // of its operations
  std::int64_t dice_left_ = 0;
  std::int64_t sum_ = 0;  // of the pool's dice that are sure to count
  std::int64_t die_ = 0;  // what a compounding die has come to so far
  bool has_rerolled_ = false;
  std::vector<std::int64_t> held_;  // dice that may yet be kept or dropped
  std::vector<std::int64_t> stack_;
};

}  // namespace alea::sim
