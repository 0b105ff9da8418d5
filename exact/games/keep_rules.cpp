#include "alea/exact/games/keep_rules.hpp"

#include <fmt/core.h>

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

bool holds(const Hand& hand, const Hand& part) { return std::ranges::includes(hand, part); }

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

// Gathers true descriptions of the cases, and keeps the shortest.
class Describer {
 public:
  Describer(Cases cases, int sides) : cases_(std::move(cases)), sides_(sides) {}

  std::string shortest() {
    try_simple_rules();
    try_by_pattern();
    try_priority_list();
    return shortest_.empty() ? "no short rule fits; --at gives the keep for any dice" : shortest_;
  }

 private:
  void offer(const std::string& rule) {
    if (shortest_.empty() || rule.size() < shortest_.size()) shortest_ = rule;
  }

  void offer_with_exceptions(const std::string& rule, const Keeper& keeper) {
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
      parts.push_back(fmt::format("{} from {}", keep, join_last(hands, "or")));
    }
    offer(parts.empty() ? rule : fmt::format("{}, but keep {}", rule, join(parts, "; ")));
  }

  // The lowest sum from which every hand is kept whole.
  std::optional<int> standing_sum() const {
    int highest_rolled_on = 0;
    for (const Case& each : cases_) {
      if (each.kept != each.dice)
        highest_rolled_on = std::max(highest_rolled_on, sum_of(each.dice));
    }
    const bool ever_stands = highest_rolled_on < cases_[0].dice.size() * sides_;
    return ever_stands ? std::optional(highest_rolled_on + 1) : std::nullopt;
  }

  std::string threshold_words(int lowest) const {
    if (lowest == 1) return "keep all";
    if (lowest > sides_) return "keep nothing";
    return lowest == sides_ ? fmt::format("keep {}s", lowest)
                            : fmt::format("keep {}s and up", lowest);
  }

  void try_simple_rules() {
    const std::optional<int> stand = standing_sum();
    for (int face = 1; face <= sides_ + 1; ++face) {
      const Keeper from_face = [face](const Hand& dice) {
        return dice.only(dice.where([&](int each) { return each >= face; }));
      };
      offer_with_exceptions(threshold_words(face), from_face);
      offer_with_exceptions(fmt::format("keep {}s", face), [face](const Hand& dice) {
        return dice.only(dice.where([&](int each) { return each == face; }));
      });
      if (!stand) continue;
      offer_with_exceptions(
          fmt::format("stand on a sum of {} or more; otherwise {}", *stand, threshold_words(face)),
          [&](const Hand& dice) { return sum_of(dice) >= *stand ? dice : from_face(dice); });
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
    offer(fmt::format("by groups of equal faces, the higher on a tie, keep {}", join(parts, "; ")));
  }

  // A keep can come next if every hand that is left and holds it makes it.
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
        return std::ranges::all_of(
            left, [&](const Case& each) { return each.kept == keep || !holds(each.dice, keep); });
      });
      if (next == keeps.end()) return;
      order.push_back(to_string(*next));
      std::erase_if(left, [&](const Case& each) { return each.kept == *next; });
      keeps.erase(next);
    }
    offer(fmt::format("keep the first of these that shows: {}", join(order)));
  }

  Cases cases_;
  int sides_;
  std::string shortest_;
};

}  // namespace

std::optional<std::string> keep_rule(const Turn& turn, const KeepPolicy& policy, int rolls_left) {
  if (HandIndex::count(turn.dice, turn.die.sides()) > kMostHands) return std::nullopt;
  const HandIndex index(turn.dice, turn.die.sides());
  Cases cases;
  for (std::uint32_t number = index.first(turn.dice); number < index.first(turn.dice + 1);
       ++number) {
    const Hand dice = index.hand(number);
    const auto never_shows = [&](int face) { return turn.die.weight(face) == 0; };
    if (turn.stops_early(dice) || std::ranges::any_of(dice, never_shows)) continue;
    EveryCourse luck;
    const Keep keep = policy({dice, rolls_left}, luck);
    if (keep.note != 0 || luck.one_in() > 1) return std::nullopt;
    cases.push_back({dice, dice.only(keep.dice)});
  }
  if (cases.empty()) return "nothing to choose: every roll ends the turn";
  return Describer(std::move(cases), turn.die.sides()).shortest();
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

std::vector<int> choosing_points(const Turn& turn) {
  if (turn.rolls == kUnlimited) return {kUnlimited};
  std::vector<int> points(turn.rolls - 1);
  std::iota(points.rbegin(), points.rend(), 1);
  return points;
}

std::string how_often(const KeepPolicy& policy, const KeepSituation& at, const KeptDice& keep) {
  const Hand wanted = at.dice.only(keep);
  double chance = 0;
  EveryCourse luck;
  do {
    const Hand kept = at.dice.only(policy(at, luck).dice);
    if (kept == wanted) chance += 1 / luck.one_in();
  } while (luck.next());
  if (chance == 0) return {};
  return chance == 1 ? "yes" : fmt::format("{:.3g}%", 100 * chance);
}

}  // namespace alea::exact
