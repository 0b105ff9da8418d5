#include "games/yahtzee/exact/scoring.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace alea::exact::yahtzee {
namespace {

constexpr int kUnmet = -1000;

// The highest sum of dice in groups of these sizes, each of a different face. Negative if the dice
// cannot form them.
int most_pips(Counts counts, std::span<const int> groups) {
  if (groups.empty()) return 0;
  int most = kUnmet;
  for (int face = 1; face <= kFaces; ++face) {
    if (counts[face - 1] < groups[0]) continue;
    Counts others = counts;
    others[face - 1] = 0;
    most = std::max(most, (face * groups[0]) + most_pips(others, groups.subspan(1)));
  }
  return most;
}

bool holds_run(const Counts& counts, const Box& box) {
  for (int from = 1; from + box.run <= kFaces + 1; ++from) {
    const bool may_start = box.run_from == 0 || box.run_from == from;
    const auto faces = std::span(counts).subspan(from - 1, box.run);
    if (may_start && std::ranges::count(faces, 0) == 0) return true;
  }
  return false;
}

// A joker counts as having its face on as many dice as the box requires.
int points_in(const Box& box, const Counts& counts, bool is_joker) {
  if (box.face > 0) return box.face * counts[box.face - 1];
  int pips = 0;
  for (int face = 1; face <= kFaces; ++face) pips += face * counts[face - 1];
  int matching = 0;
  if (is_joker) {
    for (const int size : box.groups) matching += size * pips / kDice;
  } else {
    matching = most_pips(counts, box.groups);
    if (matching < 0 || !holds_run(counts, box)) return 0;
  }
  const std::array paid = {matching, pips, box.points};  // in the order of Box::Pays
  return paid[static_cast<std::size_t>(box.pays)];
}

}  // namespace

Scoring::Scoring(Yahtzee rules) : game(std::move(rules)) {
  for (int hand = 0; hand < kHands; ++hand) {
    for (int box = 0; box < kFaces; ++box) {
      if (hands().counts[kParts + hand][box] == kDice) own_box_[hand] = only(box);
    }
  }
  const auto for_each_entry = [&](const auto& use) {
    for (int hand = 0; hand < kHands; ++hand) {
      for (const JokerStatus status : {kOrdinary, kExtraYahtzee, kJoker}) {
        if (status != kOrdinary && own_box_[hand] == 0) continue;
        for (int box = 0; box < game.box_count(); ++box) {
          const int scored =
              points_in(game.boxes[box], hands().counts[kParts + hand], status == kJoker);
          use(Entry{box, status != kOrdinary, scored}, offers_[status][hand][box]);
        }
      }
    }
  };
  std::set<Entry> distinct;
  for_each_entry([&](const Entry& entry, std::int16_t& /*number*/) { distinct.insert(entry); });
  entries_.assign(distinct.begin(), distinct.end());
  for_each_entry([&](const Entry& entry, std::int16_t& number) {
    number =
        static_cast<std::int16_t>(std::ranges::lower_bound(entries_, entry) - entries_.begin());
  });
  for (int box = 0; box <= kMostBoxes; ++box) {
    first_entries_[box] = static_cast<int>(
        std::ranges::lower_bound(entries_, box, {}, &Entry::box) - entries_.begin());
  }
}

Scoring::Offers Scoring::offers(int hand, BoxSet open) const {
  JokerStatus status = kOrdinary;
  BoxSet allowed = open;
  if (own_box_[hand] != 0 && !has(open, game.yahtzee_box)) {
    const BoxSet own = open & own_box_[hand];
    status = own == 0 && game.joker != Yahtzee::Joker::none ? kJoker : kExtraYahtzee;
    for (const BoxSet preferred : {open & ~kUpperBoxes, own}) {
      if (game.joker == Yahtzee::Joker::forced && preferred != 0) allowed = preferred;
    }
  }
  Offers made = offers_[status][hand];
  for (int box = 0; box < kMostBoxes; ++box) {
    if (!has(allowed, box)) made[box] = kBarred;
  }
  return made;
}

Points Scoring::points(int hand, BoxSet open) const {
  Points scored;
  std::ranges::transform(offers(hand, open), scored.begin(), [&](int entry) {
    return entry == kBarred ? kBarred : entries_[entry].points;
  });
  return scored;
}

}  // namespace alea::exact::yahtzee
