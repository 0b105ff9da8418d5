#include "games/yahtzee/exact/target_turn.hpp"

#include <algorithm>
#include <bit>

#include "core/per_thread.hpp"

namespace alea::exact::yahtzee {
namespace {

static_assert(TurnPlans::kGames == kLanes);

// A labelled zero would be a subnormal number, on which arithmetic is slow.
constexpr double kLeastValue = 0x1p-600;

// An entry's label is its mean in quarters of a point, and then its box, counted from the last.
constexpr std::uint16_t kBoxLabels = 16;
constexpr double kMostQuarters = kLabelBits / kBoxLabels;
static_assert(kMostBoxes <= kBoxLabels);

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

void TargetTurn::set(std::size_t lane, const Scorecard& card,
                     std::span<const TargetValues::Successor> successors, int need) {
  const Scoring& scoring = values_.scoring();
  for (BoxSet filled = open_[lane] & ~card.open; filled != 0; filled &= filled - 1) {
    const int box = std::countr_zero(filled);
    for (int e = scoring.first_entry(box); e < scoring.first_entry(box + 1); ++e)
      entries_[e].at[lane] = -1;
  }
  open_[lane] = card.open;
  const bool is_undecided = values_.row(card).is_undecided(need);
  for (const TargetValues::Successor& next : successors) {
    const double value = is_undecided ? next.row->chance(need - next.points) : next.mean;
    const auto quarters = static_cast<std::uint64_t>(std::min(4 * next.mean, kMostQuarters));
    const int box = scoring.entries()[next.entry].box;
    entries_[next.entry].at[lane] =
        with_label(std::max(value, kLeastValue), (quarters * kBoxLabels) + kBoxLabels - 1 - box);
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
    const bool is_last = &choices == plans.choices.data();
    is_last ? choose_boxes() : choose_keeps();
    const std::uint16_t bits = is_last ? kBoxLabels - 1 : kLabelBits;
    const std::uint16_t flipped = is_last ? kBoxLabels - 1 : 0;
    for (int hand = 0; hand < kHands; ++hand) {
      for (std::size_t lane = 0; lane < kLanes; ++lane)
        choices[hand][lane] = (label_of(best_[kParts + hand].at[lane]) & bits) ^ flipped;
    }
  }
}

int target_choice(const TargetValues& values, const Scorecard& card, int need, int hand,
                  int rolls_left) {
  std::vector<TargetValues::Successor> successors;
  values.list_successors(card, successors);
  const auto turn = std::make_unique<TargetTurn>(values, card.open);
  turn->set(0, card, successors, need);
  TurnPlans plans;
  turn->plan(plans);
  const int choice = plans.choices[rolls_left][hand][0];
  return rolls_left > 0 ? choice : values.scoring().offers(hand, card.open)[choice];
}

Planner planner_for(const std::shared_ptr<const TargetValues>& values, int target) {
  struct Workspace {
    std::unique_ptr<TargetTurn> turn;
    std::vector<TargetValues::Successor> successors;
  };
  return [=, workspaces = std::make_shared<PerThread<Workspace>>()](std::span<const Standing> games,
                                                                    TurnPlans& plans) {
    const Scoring& scoring = values->scoring();
    auto& [turn, successors] = workspaces->local();
    if (!turn) turn = std::make_unique<TargetTurn>(*values, scoring.game.in_play);
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      const auto& [card, score] = games[lane];
      values->list_successors(card, successors);
      turn->set(lane, card, successors,
                target - score - (scoring.has_upper_bonus(card) ? scoring.game.upper_bonus : 0));
    }
    turn->plan(plans);
  };
}

}  // namespace alea::exact::yahtzee
