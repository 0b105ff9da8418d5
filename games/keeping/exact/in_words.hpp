// Describes a keep policy as a short rule in words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "games/keeping/exact/turn.hpp"

namespace alea::exact {

// The simplest rule found that gives the policy's keep for every hand, with this many rolls left.
// `target` is a sum to beat, or 0 for none. Returns nothing if the policy is random or has memory,
// or if there are too many hands to try.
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

// The values of rolls_left at which a turn has a decision, in the order of play.
std::vector<int> decision_stages(const Turn& turn);

// "With 4-4 and 1 roll left"
std::string title_of(const KeepSituation& at);

// How often the policy makes this keep.
std::string probability_cell(const KeepPolicy& policy, const KeepSituation& at,
                             const KeptDice& keep);

}  // namespace alea::exact
