// Puts a way of keeping dice into few words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "alea/exact/games/keeping/turn.hpp"

namespace alea::exact {

// The simplest rule found that gives the policy's keep for every hand, with this many rolls left
// and, unless it is 0, a sum to beat.
// Nothing for a policy that tosses coins or remembers, or when there are too many hands to try.
std::optional<std::string> keep_rule(const Turn& turn, const KeepPolicy& policy, int rolls_left,
                                     int target = 0);

// A rule that holds for a run of consecutive numbers, such as targets or rolls left.
struct RuleSpan {
  int first, last;
  std::string rule;

  // "3", "3 to 5", "any"
  std::string numbers() const;
  bool operator==(const RuleSpan&) const = default;
};

// Adds the rule for the next number, joining it to the last span if the rule is the same.
void extend(std::vector<RuleSpan>& spans, int number, const std::string& rule);

// The numbers of rolls left at which a turn has a choice, as they come.
std::vector<int> choosing_points(const Turn& turn);

// "With 4-4 and 1 roll left"
std::string title_of(const KeepSituation& at);

// How often the policy makes this keep.
std::string how_often(const KeepPolicy& policy, const KeepSituation& at, const KeptDice& keep);

}  // namespace alea::exact
