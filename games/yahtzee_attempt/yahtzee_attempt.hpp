// One turn spent trying for a Yahtzee (all dice alike), or for another goal such as a straight.
//
// One player rolls the dice up to `rolls` times. After each roll any dice may be kept, and the rest
// are rolled again. The attempt succeeds as soon as the goal shows, and fails if the rolls run out.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/declaration.hpp"
#include "core/die.hpp"
#include "core/measures.hpp"
#include "games/keeping/keep.hpp"

namespace alea {

// Numbers the ways in which dice can fall into groups: 1+1+1, 2+1, 3.
class Patterns {
 public:
  Patterns(int dice, int sides);

  const Names& names() const { return names_; }
  // The number of the pattern with these group sizes, in any order.
  int number(std::span<const int> sizes) const;

 private:
  void list(std::vector<int>& sizes, int dice_left, int groups_left);

  Names names_;
  std::unordered_map<std::uint64_t, int> numbers_;
};

struct Attempt {
  static constexpr int kMostAttemptDice = 30;

  enum class Goal : std::uint8_t {
    yahtzee,
    four_of_a_kind,
    three_of_a_kind,
    full_house,
    small_straight,
    large_straight,
  };

  enum Variables : std::uint8_t {
    kPattern,
    kGroup,
    kRolls,
    kSuccessRoll,  // the roll on which the goal showed; 0 if it never did
  };

  static const Declaration& declaration();
  explicit Attempt(const Setup& setup);
  Measures measures() const;

  // The strategy's policy, or nothing if it has to be solved for.
  std::optional<KeepPolicy> ready_policy(const Strategy& strategy) const;

  int dice;
  Die die;
  int rolls;  // or kUnlimited
  Goal goal;
  Patterns patterns;
};

}  // namespace alea
