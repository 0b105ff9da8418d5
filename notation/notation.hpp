// Dice notation, such as 4d6kh3 + 2, as a list of operations in postfix order.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.hpp"
#include "core/words.hpp"

namespace alea::notation {

inline constexpr std::size_t kLongestText = 2000;
inline constexpr int kDeepestNesting = 100;
inline constexpr std::int64_t kMostSides = 1'000'000;
// For one total, on average, counting dice that are rolled again or added.
inline constexpr std::int64_t kMostRolls = 100'000;
inline constexpr std::int64_t kLargestValue = 1'000'000'000'000'000;

// The faces from `least` to `most`.
struct Match {
  bool has(std::int64_t face) const { return face >= least && face <= most; }

  std::int64_t least = std::numeric_limits<std::int64_t>::min();
  std::int64_t most = std::numeric_limits<std::int64_t>::max();
};

// kh, kl, dh or dl.
struct Selection {
  bool keeps;
  bool highest;
  std::int64_t count;
};

enum class Explosion : std::uint8_t { none, adds_a_die, compounds };

// However they are written, dice are rolled again, then explode, then are kept or dropped, and
// then are counted or summed.
struct Pool {
  // Sides count from 0.
  std::int64_t face(int side) const { return listed.empty() ? side + 1 : listed[side]; }
  bool rerolls(std::int64_t face) const {
    for (const Match& match : rerolled) {
      if (match.has(face)) return true;
    }
    return false;
  }

  int sides = 0;
  std::vector<std::int64_t> listed;  // empty for the faces 1 to `sides`
  std::vector<Match> rerolled;
  bool rerolls_once = false;
  Explosion explosion = Explosion::none;
  Match exploding;
  std::vector<Selection> selections;
  std::optional<Match> successes, failures;
};

// A pool takes its number of dice from the stack, `negate` takes one value, and the rest two.
enum class Operator : std::uint8_t {
  number,
  pool,
  negate,
  add,
  subtract,
  multiply,
  divide,
  min,
  max,
  less,
  at_most,
  equal,
  at_least,
  greater,
};

struct Operation {
  Operator op;
  int column;  // from 1
  std::int64_t number = 0;
  Pool pool;
  std::string text;  // of a pool, with its number of dice unless that is in brackets
};

struct Notation {
  // An error that shows the text, and points at the column.
  [[noreturn]] void refuse(int column, const std::string& why) const;
  // These two are found only as the dice fall.
  [[noreturn]] void refuse_zero_divisor(const Operation& division) const;
  [[noreturn]] void refuse_negative_count(const Operation& pool) const;

  std::string text;
  Place place;
  std::vector<Operation> operations;
  Names notes;  // on what may not mean what its writer thinks
};

// Refuses what is malformed, never ends, or is past a limit.
Notation parse(std::string_view text, const Place& place = {});

// Whether a word on a command line is more likely meant as notation than as a file.
bool looks_like_notation(std::string_view word);

}  // namespace alea::notation
