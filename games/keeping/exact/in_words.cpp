#include "games/keeping/exact/in_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace alea::exact {
namespace {

constexpr double kMostHands = 10'000;
constexpr std::size_t kMostExceptions = 40;
constexpr std::size_t kLongestList = 200;

struct Case {
  Hand dice;
  Hand kept;
};
using Cases = std::vector<Case>;

using Keeper = std::function<Hand(const Hand&)>;

int sum_of(const Hand& hand) { return std::accumulate(hand.begin(), hand.end(), 0); }

Hand from_face(const Hand& hand, int lowest) {
  return hand.only(hand.where([&](int face) { return face >= lowest; }));
}

// The groups of equal faces as (size, face), the largest first and of those the highest.
std::vector<std::pair<int, int>> groups_of(const Hand& hand) {
  std::map<int, int> sizes;
  for (const int face : hand) ++sizes[face];
  std::vector<std::pair<int, int>> groups;
  groups.reserve(sizes.size());
  for (const auto& [face, size] : sizes) groups.emplace_back(size, face);
  std::ranges::sort(groups, std::greater());
  return groups;
}

// Tries several forms of rule that fit all the cases, and keeps the one with the fewest clauses.
class Describer {
 public:
  Describer(Cases cases, int sides, int target)
      : cases_(std::move(cases)), sides_(sides), target_(target) {}

  std::string simplest() {
    try_simple_rules();
    try_by_pattern();
    try_priority_list();
    return simplest_;
  }

 private:
  void offer(const std::string& rule, std::size_t clauses) {
    if (clauses >= fewest_clauses_) return;
    simplest_ = rule;
    fewest_clauses_ = clauses;
  }

  void offer_with_exceptions(const std::string& rule, const Keeper& keeper,
                             std::size_t clauses = 1) {
    std::vector<const Case*> exceptions;
    for (const Case& each : cases_) {
      if (keeper(each.dice) != each.kept) exceptions.push_back(&each);
      if (exceptions.size() > kMostExceptions) return;
    }
    std::map<std::string, Names> by_keep;
    for (const Case* each : exceptions) {
      const std::string keep = each->kept == each->dice ? "all" : to_string(each->kept);
      by_keep[keep].push_back(to_string(each->dice));
    }
    Names parts;
    for (const auto& [keep, hands] : by_keep) {
      parts.push_back(fmt::format("with {}, keep {}", join_last(hands, "or"), keep));
    }
    offer(parts.empty() ? rule : fmt::format("{}; {}", rule, join(parts, "; ")),
          clauses + exceptions.size());
  }

  // Rules that keep all the dice once their sum reaches `from`.
  void try_standing(int from, const std::string& when) {
    for (int face = 2; face <= sides_ + 1; ++face) {
      offer_with_exceptions(
          fmt::format("stand when {}; otherwise {}", when, threshold_words(face)),
          [&](const Hand& dice) { return sum_of(dice) >= from ? dice : from_face(dice, face); }, 2);
    }
  }

  std::string threshold_words(int lowest) const {
    if (lowest == 1) return "keep all";
    if (lowest > sides_) return "keep nothing";
    return lowest == sides_ ? fmt::format("keep {}s", lowest)
                            : fmt::format("keep {} or higher", lowest);
  }

  void try_simple_rules() {
    if (target_ > 0) {
      try_standing(target_ + 1, "ahead");
      try_standing(target_, "level or ahead");
    }
    for (int face = 1; face <= sides_ + 1; ++face) {
      offer_with_exceptions(threshold_words(face),
                            [face](const Hand& dice) { return from_face(dice, face); });
      offer_with_exceptions(fmt::format("keep {}s", face), [face](const Hand& dice) {
        return dice.only(dice.where([&](int each) { return each == face; }));
      });
    }
    offer_with_exceptions("keep the commonest face, the higher on a tie", [](const Hand& dice) {
      const int commonest = groups_of(dice)[0].second;
      return dice.only(dice.where([&](int each) { return each == commonest; }));
    });
  }

  // When the faces do not matter, but only how the dice fall into groups.
  void try_by_pattern() {
    std::map<std::string, std::string, std::greater<>> keeps;
    for (const Case& each : cases_) {
      Names pattern;
      Names kept;
      for (const auto& [size, face] : groups_of(each.dice)) {
        pattern.push_back(std::to_string(size));
        kept.push_back(std::to_string(std::ranges::count(each.kept, face)));
      }
      while (!kept.empty() && kept.back() == "0") kept.pop_back();
      const std::string words = kept.empty() ? "nothing" : join(kept, "+");
      if (keeps.try_emplace(join(pattern, "+"), words).first->second != words) return;
    }
    Names parts;
    for (const auto& [pattern, kept] : keeps)
      parts.push_back(fmt::format("{} from {}", kept, pattern));
    offer(fmt::format("by groups of equal faces, the higher on a tie, keep {}", join(parts, "; ")),
          1 + parts.size());
  }

  // A keep can come next in the list if every remaining hand that contains it chooses it.
  void try_priority_list() {
    Cases left = cases_;
    std::vector<Hand> keeps;
    for (const Case& each : cases_) {
      if (std::ranges::count(keeps, each.kept) == 0) keeps.push_back(each.kept);
      if (keeps.size() > kLongestList) return;
    }
    std::ranges::stable_sort(keeps, std::greater(), &Hand::size);
    Names order;
    while (!keeps.empty()) {
      const auto next = std::ranges::find_if(keeps, [&](const Hand& keep) {
        return std::ranges::all_of(left, [&](const Case& each) {
          return each.kept == keep || !std::ranges::includes(each.dice, keep);
        });
      });
      if (next == keeps.end()) return;
      order.push_back(to_string(*next));
      std::erase_if(left, [&](const Case& each) { return each.kept == *next; });
      keeps.erase(next);
    }
    offer(fmt::format("keep the first of these that shows: {}", join(order)), 1 + order.size());
  }

  Cases cases_;
  int sides_;
  int target_;
  std::string simplest_ = "no short rule fits; --at gives the keep for any dice";
  std::size_t fewest_clauses_ = kLongestList;
};

}  // namespace

std::optional<std::string> keep_rule(const Turn& turn, const KeepPolicy& policy, int rolls_left,
                                     int target) {
  if (HandIndex::count(turn.dice, turn.die.sides()) > kMostHands) return std::nullopt;
  const HandIndex index(turn.dice, turn.die.sides());
  Cases cases;
  for (std::uint32_t number = index.first(turn.dice); number < index.first(turn.dice + 1);
       ++number) {
    const Hand dice = index.hand(number);
    const auto never_shows = [&](int face) { return turn.die.weight(face) == 0; };
    if (turn.stops_early(dice) || std::ranges::any_of(dice, never_shows)) continue;
    EnumeratingRng rng;
    const Keep keep = policy({dice, rolls_left}, rng);
    if (keep.note != 0 || rng.one_in() > 1) return std::nullopt;
    cases.push_back({dice, dice.only(keep.dice)});
  }
  if (cases.empty()) return "nothing to choose: every roll ends the turn";
  return Describer(std::move(cases), turn.die.sides(), target).simplest();
}

std::string RuleSpan::numbers() const {
  if (first == kUnlimited) return "any";
  if (first == last) return std::to_string(first);
  return fmt::format("{} to {}", std::min(first, last), std::max(first, last));
}

void extend(std::vector<RuleSpan>& spans, int number, const std::string& rule) {
  if (!spans.empty() && spans.back().rule == rule) {
    spans.back().last = number;
  } else {
    spans.push_back({number, number, rule});
  }
}

std::vector<int> decision_stages(const Turn& turn) {
  if (turn.rolls == kUnlimited) return {kUnlimited};
  std::vector<int> points(turn.rolls - 1);
  std::iota(points.rbegin(), points.rend(), 1);
  return points;
}

std::string title_of(const KeepSituation& at) {
  return fmt::format(
      "With {} and {} left", to_string(at.dice),
      at.rolls_left != kUnlimited ? counted(at.rolls_left, "roll") : "unlimited rolls");
}

std::string probability_cell(const KeepPolicy& policy, const KeepSituation& at,
                             const KeptDice& keep) {
  const Hand wanted = at.dice.only(keep);
  double chance = 0;
  EnumeratingRng rng;
  do {
    const Hand kept = at.dice.only(policy(at, rng).dice);
    if (kept == wanted) chance += 1 / rng.one_in();
  } while (rng.next());
  return probability_cell(chance);
}

}  // namespace alea::exact
