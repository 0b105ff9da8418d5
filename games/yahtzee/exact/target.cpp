#include "games/yahtzee/exact/target.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <ranges>
#include <utility>

#include "core/context.hpp"
#include "core/parallel.hpp"
#include "games/yahtzee/exact/optimal.hpp"
#include "games/yahtzee/exact/passes.hpp"

namespace alea::exact::yahtzee {
namespace {

constexpr std::size_t kMostTargetStates = 500'000'000;  // of four bytes each
constexpr int kFirstRolls = 7776;
constexpr int kNeedsAtOnce = FloatLanes::kCount;

using FloatKeepLanes = std::array<FloatLanes, kKeeps>;

struct Bounds {
  void include(Bounds other, int shift) {
    least = std::min(least, other.least + shift);
    most = std::max(most, other.most + shift);
  }

  int least = std::numeric_limits<int>::max() / 2;
  int most = std::numeric_limits<int>::min() / 2;
};

// Whole numbers, which floats hold exactly, so that a certain outcome's chance is 1.
const std::array<double, kHands>& ways_to_roll() {
  static const std::array<double, kHands> ways = [] {
    std::array<double, kHands> counts = hands().first_roll;
    for (double& count : counts) count = std::round(count * kFirstRolls);
    return counts;
  }();
  return ways;
}

// The chances at consecutive needs, from this one up.
void read_lanes(const TargetValues::Row& row, int need, FloatLanes& lanes) {
  constexpr int kLast = kNeedsAtOnce - 1;
  if (need >= row.least && need + kLast <= row.most) {
    std::memcpy(lanes.at.data(), row.chances + (need - row.least), sizeof lanes);
  } else if (need + kLast < row.least || need > row.most) {
    lanes.at.fill(row.chance(need));
  } else {
    for (int lane = 0; lane <= kLast; ++lane) lanes.at[lane] = row.chance(need + lane);
  }
}

// From the values of the entries to those of the hands that show with this many rolls left.
void back_up(const ShortOffers& offers, FloatKeepLanes& entries, int rolls_left,
             FloatKeepLanes& best) {
  take_best(offers.zeros, entries.data(), entries.data());
  take_best(offers.hands, entries.data(), best.data());
  for (int roll = 0; roll < rolls_left; ++roll) {
    take_mean(passes().roll, best.data(), best.data());
    take_best(passes().drop_die, best.data(), best.data());
  }
}

}  // namespace

TargetValues::TargetValues(const Yahtzee& game, const Scorecard& start, int need)
    : scoring_(game),
      states_(game, start, abstraction_for_rules(game)),
      rows_(states().index().size) {
  size_rows(start, need);
  const ValueFunction means = optimal_values(scoring_, start, rewards_of(scoring_, score_metric()));
  for (std::size_t card = 0; card < rows_.size(); ++card) rows_[card].mean = means.to_come[card];
  TaskProgress progress("solving for the target", size_);
  for (const auto& blocks : states().turns() | std::views::reverse | std::views::drop(1)) {
    in_parallel(blocks.size(),
                [&](std::size_t block) { progress.add(solve_block(blocks[block])); });
  }
}

void TargetValues::list_successors(const Scorecard& card, std::vector<Successor>& found) const {
  found.clear();
  const bool extras = !has(card.open, scoring_.game.yahtzee_box);
  Effect effect{};
  std::uint32_t number = 0;
  for (BoxSet left = card.open; left != 0; left &= left - 1) {
    const int box = std::countr_zero(left);
    for (int e = scoring_.first_entry(box); e < scoring_.first_entry(box + 1); ++e) {
      const Entry& entry = scoring_.entries()[e];
      if (entry.is_extra_yahtzee && !extras) continue;
      if (found.empty() || !same_successor(entry, scoring_.entries()[e - 1], scoring_.game)) {
        effect = scoring_.effect(card, entry);
        number = states().index().number(effect.next);
        __builtin_prefetch(&rows_[number]);
      }
      found.push_back({e, entry.points + effect.bonus_points, number, effect.upper_bonus,
                       effect.yahtzee_bonus});
    }
  }
}

// Bounds on the points to come, and on the needs that can arise, leave few needs to store.
void TargetValues::size_rows(const Scorecard& start, int need) {
  std::vector<Bounds> to_come(rows_.size());
  std::vector<Bounds> needs(rows_.size());
  std::vector<Successor> successors;
  const auto each_step = [&](BoxSet open, const auto& use) {
    throw_if_stopped();
    for (const Scorecard& card : states().block(open)) {
      list_successors(card, successors);
      const std::uint32_t from = states().index().number(card);
      if (open == 0) to_come[from] = {0, 0};
      for (const Successor& next : successors) use(from, next.card, next.points);
    }
  };
  needs[states().index().number(start)] = {need, need};
  for (const BoxSet open : states().turns() | std::views::join)
    each_step(open,
              [&](auto from, auto to, int points) { needs[to].include(needs[from], -points); });
  for (const auto& blocks : states().turns() | std::views::reverse) {
    for (const BoxSet open : blocks)
      each_step(open, [&](auto from, auto to, int points) {
        to_come[from].include(to_come[to], points);
      });
  }

  most_to_come_ = to_come[states().index().number(start)].most;
  for (std::size_t card = 0; card < rows_.size(); ++card) {
    Row& own = rows_[card];
    own.least =
        std::max(to_come[card].least + 1, std::min(needs[card].least, to_come[card].most + 1));
    own.most = std::max(own.least - 1, std::min(to_come[card].most, needs[card].most));
    size_ += own.size();
  }
  if (size_ > kMostTargetStates) {
    throw TooLarge(
        fmt::format("too large to solve: this target takes {} states, and the limit is {}; "
                    "name fewer 'boxes', or choose a 'score' further from the mean",
                    with_commas(size_), with_commas(kMostTargetStates)));
  }
  chances_ = large_block(bytes());
  auto* next = static_cast<float*>(chances_.get());
  for (Row& own : rows_) {
    *next = 1;
    own.chances = std::exchange(next, next + own.size() + 2) + 1;
  }
}

std::size_t TargetValues::solve_block(BoxSet open) {
  const ShortOffers offers(scoring_, open);
  std::vector<Successor> successors;
  FloatKeepLanes entries;
  FloatKeepLanes best;
  std::size_t solved = 0;
  for (const Scorecard& card : states().block(open)) {
    const Row& own = row(card);
    list_successors(card, successors);
    // From the highest need down. Once the chance rounds to 1, it stays there.
    int end = own.most + 1;
    for (; end > own.least && own.chance(end) < 1; end -= kNeedsAtOnce) {
      const int need = end - kNeedsAtOnce;
      for (const Successor& next : successors)
        read_lanes(row(next), need - next.points, entries[next.entry]);
      back_up(offers, entries, scoring_.game.rolls - 1, best);
      const FloatLanes sums = weighted_sum(ways_to_roll(), &best[kParts]);
      for (int lane = std::max(0, own.least - need); lane < kNeedsAtOnce; ++lane)
        own.chances[need + lane - own.least] = sums.at[lane] / kFirstRolls;
    }
    std::fill_n(own.chances, std::max(0, end - own.least), 1);
    solved += own.size();
  }
  return solved;
}

std::vector<double> TargetValues::option_chances(const Scorecard& card, int need,
                                                 int rolls_left) const {
  std::vector<Successor> successors;
  list_successors(card, successors);
  FloatKeepLanes options{};
  for (const Successor& next : successors)
    read_lanes(row(next), need - next.points, options[next.entry]);
  if (rolls_left > 0) {
    FloatKeepLanes entries = options;
    back_up(ShortOffers(scoring_, card.open), entries, rolls_left - 1, options);
    take_mean(passes().roll, options.data(), options.data());
  }
  std::vector<double> chances(options.size());
  std::ranges::transform(options, chances.begin(),
                         [](const FloatLanes& lanes) { return std::min(1.0F, lanes.at[0]); });
  return chances;
}

Digest TargetValues::digest() const {
  return Digest().add_all(std::span(static_cast<const unsigned char*>(chances_.get()), bytes()));
}

}  // namespace alea::exact::yahtzee
