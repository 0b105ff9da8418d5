// Sums over many games. They are all integers, so tallies merge exactly and in any order.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/measures.hpp"
#include "core/value_counts.hpp"

namespace alea {

__extension__ using Int128 = __int128;

std::string to_decimal(Int128 number);

// With values below 2^38, no sum can overflow at this many games. Larger values are checked.
inline constexpr std::int64_t kMostGames = 1'000'000'000'000'000;

// Each game's own values, for a few consecutive games.
class Batch {
 public:
  static constexpr std::size_t kCapacity = 128;

  // One game's values, by variable.
  struct Game {
    std::int64_t& operator[](std::size_t variable) const { return first[variable * kStride]; }

    std::int64_t* first;
  };

  explicit Batch(std::size_t variables) : values_(variables * kStride) {}

  // Makes room for `games` games, all of whose values are zero.
  void reset(std::size_t games);

  std::size_t games() const { return games_; }
  Game of_game(std::size_t lane) { return {&values_[lane]}; }
  std::span<std::int64_t> column(std::size_t variable) {
    return std::span(values_).subspan(variable * kStride, games_);
  }
  std::span<const std::int64_t> column(std::size_t variable) const {
    return std::span(values_).subspan(variable * kStride, games_);
  }
  // Padded with zeros to kCapacity.
  std::span<const std::int64_t> padded_column(std::size_t variable) const {
    return std::span(values_).subspan(variable * kStride, kCapacity);
  }

 private:
  // A power of two would put all of one game's values in the same few sets of the cache.
  static constexpr std::size_t kStride = kCapacity + 8;

  std::size_t games_ = 0;
  std::vector<std::int64_t> values_;
};

// The lowest and the highest value of any one game.
struct Extremes {
  bool is_known() const { return least <= most; }
  void include(const Extremes& other) {
    least = std::min(least, other.least);
    most = std::max(most, other.most);
  }

  bool operator==(const Extremes&) const = default;

  std::int64_t least = kNoLimit;
  std::int64_t most = -kNoLimit;
};

// Game i is in group i % kGroups. The jackknife leaves out one group at a time.
inline constexpr std::size_t kGroups = 256;

struct GroupSums {
  GroupSums& operator+=(const GroupSums& other);
  bool operator==(const GroupSums&) const = default;

  Int128 games = 0;
  Int128 values = 0;
  Int128 squares = 0;
  Int128 products = 0;
};

struct Sums {
  Int128 values = 0;
  Int128 squares = 0;
  Int128 products = 0;  // with the variable's partner
  std::vector<std::uint64_t> histogram;
  Extremes extremes;           // of an unbounded variable only
  std::uint64_t left_out = 0;  // the games that did not meet its condition
  ValueCounts counts;
  std::vector<GroupSums> groups;

  bool operator==(const Sums&) const = default;
};

// Games are sorted into this many classes by their first variable, to test that each game with an
// odd index is independent of the one before it.
inline constexpr std::size_t kClasses = 8;
inline std::size_t class_of(std::int64_t value) {
  return static_cast<std::size_t>(value) % kClasses;
}

struct Tally {
  Tally() = default;
  explicit Tally(std::span<const Variable> variables);

  void add(std::span<const Variable> variables, const Batch& batch, std::uint64_t first_game = 0);
  // Adds `times` games that each have exactly this record. Groups are left to the next function.
  void add(std::span<const Variable> variables, const Record& game, std::uint64_t times);
  // `times` has how many such games each group had.
  void add_to_groups(std::span<const Variable> variables, const Record& game,
                     std::span<const std::uint32_t> times);
  Tally& operator+=(const Tally& other);
  bool operator==(const Tally&) const = default;

  // The number of games that the metric counts.
  std::uint64_t games_of(const Metric& metric) const {
    return games - sums[metric.variable].left_out;
  }
  // The number of games in which the metric's event occurred.
  std::uint64_t hits(const Metric& chance) const;

  std::uint64_t games = 0;
  std::vector<Sums> sums;                                                  // one for each variable
  std::array<std::array<std::uint64_t, kClasses>, kClasses> neighbours{};  // [earlier][later]
};

}  // namespace alea
