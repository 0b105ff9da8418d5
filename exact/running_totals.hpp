// What some of a game's variables have come to so far. Each distinct tuple of totals has a number.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/interner.hpp"

namespace alea::exact {

class RunningTotals {
 public:
  using Id = std::uint32_t;
  static constexpr Id kZeros = 0;

  // A point of a series brings its counter with it, as a further column.
  RunningTotals(std::span<const Variable> variables, std::span<const int> wanted);

  std::size_t size() const { return numbers_.size(); }
  // Of the wanted variables. It lasts until the next call of after().
  std::span<const std::int64_t> operator[](Id id) const { return numbers_[id].first(wanted_); }

  bool changes_with(const Record& record) const;
  Id after(Id id, const Record& record);
  // Whether nothing can change them any more: they are all points that have been tracked.
  bool are_final(Id id) const;

 private:
  struct Column {
    int variable;
    std::optional<int> counter;  // for a point, and for a counter itself
    std::int64_t point = 0;      // from 1; for a counter, the last that matters
    std::size_t counter_column = 0;
  };

  static std::vector<Column> columns_for(std::span<const Variable> variables,
                                         std::span<const int> wanted);
  void track(const Amount& point);

  std::size_t wanted_;
  std::vector<Column> columns_;
  TupleNumbers numbers_;
  std::vector<std::int64_t> scratch_;
};

}  // namespace alea::exact
