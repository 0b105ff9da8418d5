#include "games/yahtzee/exact/target_turn.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/per_thread.hpp"

namespace alea::exact::yahtzee {
namespace {

static_assert(TurnPlans::kGames == kLanes);

// A labelled zero would be a subnormal number, on which arithmetic is slow.
constexpr double kLeastValue = 0x1p-600;

// A point of the mean score counts as this part of the chance, which is below what a float holds.
// So the mean decides between options whose chances are the same.
constexpr double kWorthOfAPoint = 0x1p-25;

// An entry's label is its number, below its box. That is counted down, so ties go to the first box.
constexpr int kFirstBoxLabel = kMostBoxes;
static_assert(kKeeps <= kPlacesInALabel);

const std::vector<int>& five_alike_hands() {
  static const std::vector<int> found = [] {
    std::vector<int> all;
    for (int face = 1; face <= kFaces; ++face)
      all.push_back(number_of({face, face, face, face, face}) - kParts);
    return all;
  }();
  return found;
}

}  // namespace

TargetTurn::TargetTurn(const TargetValues& values, BoxSet boxes)
    : values_(values), boxes_(boxes), offers_(offer_lists(values.scoring(), boxes)) {
  open_.fill(boxes);
  for (Lanes& entry : entries_) entry.at.fill(kLeastValue);
}

template <std::size_t kCount>
void TargetTurn::set(std::size_t first_lane, const Scorecard& card, Successors successors,
                     std::span<const int, kCount> needs) {
  std::array<double, kCount> per_chance{};
  std::array<double, kCount> per_point{};
  const TargetValues::Row& own = values_.row(card);
  for (std::size_t i = 0; i < kCount; ++i) {
    close_boxes(first_lane + i, card.open);
    const bool is_undecided = own.is_undecided(needs[i]);
    per_chance[i] = is_undecided ? 1 : 0;
    per_point[i] = is_undecided ? kWorthOfAPoint * double{own.chance(needs[i])} : 1;
  }
  for (const TargetValues::Successor& next : successors) {
    const int label =
        ((kFirstBoxLabel - values_.scoring().entries()[next.entry].box) * kPlacesInALabel) +
        next.entry;
    const TargetValues::Row& row = values_.row(next);
    std::array<float, kCount> chances{};
    for (std::size_t i = 0; i < kCount; ++i) chances[i] = row.chance(needs[i] - next.points);
    const double mean = next.points + row.mean;
    double* const lanes = &entries_[next.entry].at[first_lane];
    for (std::size_t i = 0; i < kCount; ++i)
      lanes[i] = with_label(
          (per_chance[i] * double{chances[i]}) + (per_point[i] * mean) + kLeastValue, label);
  }
}

void TargetTurn::set_lane(std::size_t lane, const Scorecard& card, Successors successors,
                          int need) {
  set(lane, card, successors, std::span<const int, 1>(&need, 1));
}

void TargetTurn::set_lanes(const Scorecard& card, Successors successors,
                           std::span<const int, kLanes> needs) {
  set(0, card, successors, needs);
}

void TargetTurn::close_boxes(std::size_t lane, BoxSet open) {
  const Scoring& scoring = values_.scoring();
  for (BoxSet filled = std::exchange(open_[lane], open) & ~open; filled != 0;
       filled &= filled - 1) {
    const int box = std::countr_zero(filled);
    for (int e = scoring.first_entry(box); e < scoring.first_entry(box + 1); ++e)
      entries_[e].at[lane] = -1;
  }
}

// The lists offer each hand all the boxes. Only five of a kind can have offers that differ by more
// than which boxes are filled.
void TargetTurn::choose_boxes() {
  take_best(offers_, entries_.data(), best_.data());
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    if (open_[lane] == boxes_) continue;
    for (const int hand : five_alike_hands()) {
      double& best = best_[kParts + hand].at[lane] = -1;
      for (const int entry : values_.scoring().offers(hand, open_[lane])) {
        if (entry != kBarred) best = std::max(best, entries_[entry].at[lane]);
      }
    }
  }
}

void TargetTurn::choose_keeps() {
  take_mean(passes().roll, best_.data(), best_.data());
  label_by_place(best_);
  take_best(passes().drop_die, best_.data(), best_.data());
}

void TargetTurn::plan(TurnPlans& plans) {
  plans.choices.resize(values_.scoring().game.rolls);
  for (auto& choices : plans.choices) {
    &choices == plans.choices.data() ? choose_boxes() : choose_keeps();
    read_labels(&best_[kParts], choices);
  }
}

int target_choice(const TargetValues& values, const Scorecard& card, int need, int hand,
                  int rolls_left) {
  std::vector<TargetValues::Successor> successors;
  values.list_successors(card, successors);
  const auto turn = std::make_unique<TargetTurn>(values, card.open);
  turn->set_lane(0, card, successors, need);
  TurnPlans plans;
  turn->plan(plans);
  return plans.choices[rolls_left][hand][0] % kPlacesInALabel;
}

Planner planner_for(const std::shared_ptr<const TargetValues>& values, int target) {
  struct Workspace {
    std::unique_ptr<TargetTurn> turn;
    std::array<std::vector<TargetValues::Successor>, kLanes> successors;
  };
  return [=, workspaces = std::make_shared<PerThread<Workspace>>()](std::span<const Standing> games,
                                                                    TurnPlans& plans) {
    const Scoring& scoring = values->scoring();
    auto& [turn, successors] = workspaces->local();
    if (!turn) turn = std::make_unique<TargetTurn>(*values, scoring.game.in_play);
    // In three passes, so that the games' cache misses overlap.
    std::array<int, kLanes> needs{};
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      const auto& [card, score] = games[lane];
      needs[lane] = target - score - (scoring.has_upper_bonus(card) ? scoring.game.upper_bonus : 0);
      values->list_successors(card, successors[lane]);
    }
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      for (const TargetValues::Successor& next : successors[lane])
        __builtin_prefetch(&values->row(next).chance(needs[lane] - next.points));
    }
    for (std::size_t lane = 0; lane < games.size(); ++lane)
      turn->set_lane(lane, games[lane].card, successors[lane], needs[lane]);
    turn->plan(plans);
    for (ShortLabels& labels : plans.choices[0]) {
      for (std::uint16_t& label : labels)
        label = static_cast<std::uint16_t>(kFirstBoxLabel - (label / kPlacesInALabel));
    }
  };
}

}  // namespace alea::exact::yahtzee
