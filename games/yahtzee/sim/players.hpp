// The ways to get a policy's choice: from a table, a callback or a plan of the turn. Each gives an
// address to prefetch.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "games/yahtzee/policy.hpp"
#include "games/yahtzee/sim/answer_cache.hpp"
#include "games/yahtzee/sim/scorer.hpp"

namespace alea::sim::yahtzee {

// The state of one game. `TurnCache` is what a player computes once per turn.
template <class TurnCache>
struct Position {
  TurnCache cache;
  Scorecard card;
  int hand;
};

// A player's `Stage` is what it computes once for all games with the same number of rolls left.
class TablePlayer {
 public:
  using TurnCache = const ChoiceTable::Cell*;
  using Stage = ChoiceTable::Field;

  explicit TablePlayer(ChoiceTable table) : table_(std::move(table)) {}

  Stage stage(int rolls_left) const { return table_.field(rolls_left); }
  TurnCache cache(const Scorecard& card) const { return table_.row(card); }
  static const void* address(Stage stage, const Position<TurnCache>& at) {
    return at.cache + stage.plane + at.hand;
  }
  static int choose(Stage stage, const Position<TurnCache>& at, const Scorer& /*scorer*/,
                    Rng& /*rng*/) {
    return stage.choice(at.cache, at.hand);
  }

 private:
  ChoiceTable table_;
};

class CallbackPlayer {
 public:
  struct TurnCache {
    std::uint32_t for_keeps, for_boxes;
    const ChoiceTable::Cell* row;  // of the table that makes some of the choices, if one does
  };

  struct Stage {
    int rolls_left;
    bool is_from_table;
    ChoiceTable::Field field;
  };

  CallbackPlayer(CallbackPolicy policy, int rolls)
      : policy_(std::move(policy)),
        table_(policy_.keeps_from ? policy_.keeps_from.get() : policy_.boxes_from.get()),
        answers_(policy_.boxes_see.upper, policy_.is_random ? 1 : rolls) {}

  Stage stage(int rolls_left) const {
    const auto& table = rolls_left > 0 ? policy_.keeps_from : policy_.boxes_from;
    return {rolls_left, table != nullptr, table ? table->field(rolls_left) : ChoiceTable::Field()};
  }
  TurnCache cache(const Scorecard& card) const {
    return {policy_.keeps_see.key(card), policy_.boxes_see.key(card),
            table_ != nullptr ? table_->row(card) : nullptr};
  }
  const void* address(const Stage& stage, const Position<TurnCache>& at) const {
    if (stage.is_from_table) return at.cache.row + stage.field.plane + at.hand;
    return policy_.is_random ? this
                             : answers_.address(key_of(stage.rolls_left, at), stage.rolls_left);
  }

  int choose(const Stage& stage, const Position<TurnCache>& at, const Scorer& scorer,
             Rng& rng) const {
    if (stage.is_from_table) return stage.field.choice(at.cache.row, at.hand);
    if (policy_.is_random) return ask(stage.rolls_left, at, scorer, rng);
    const std::uint64_t key = key_of(stage.rolls_left, at);
    int choice = answers_.find(key, stage.rolls_left);
    if (choice != AnswerCache::kUnknown) return choice;
    choice = ask(stage.rolls_left, at, scorer, rng);
    answers_.add(key, stage.rolls_left, choice);
    return choice;
  }

 private:
  static std::uint64_t key_of(int rolls_left, const Position<TurnCache>& at) {
    return AnswerCache::key_of(rolls_left > 0 ? at.cache.for_keeps : at.cache.for_boxes, at.hand);
  }

  int ask(int rolls_left, const Position<TurnCache>& at, const Scorer& scorer, Rng& rng) const {
    Situation situation = {at.hand, rolls_left, at.card, {}};
    if (rolls_left == 0 || policy_.keeps_see.open)
      situation.points = scorer.all_points(at.hand, at.card.open);
    return policy_.choose(situation, rng);
  }

  CallbackPolicy policy_;
  const ChoiceTable* table_;
  AnswerCache answers_;
};

class PlanningPlayer {
 public:
  struct TurnCache {
    const TurnPlans* plans;
    std::size_t game;
  };
  using Stage = int;  // the rolls left

  explicit PlanningPlayer(Planner planner) : planner_(std::move(planner)), kept_(kHands) {
    for (int hand = 0; hand < kHands; ++hand) {
      for (int subset = 0; subset < kSubsets; ++subset)
        kept_[hand][subset] = static_cast<std::uint16_t>(number_of(dice_of(hand).only(subset)));
    }
  }

  // The plans last until this thread's next call.
  template <class State>
  void plan(std::span<State> states) const {
    constexpr std::size_t kGames = TurnPlans::kGames;
    thread_local std::vector<TurnPlans> plans;
    plans.resize(std::max(plans.size(), (states.size() + kGames - 1) / kGames));
    for (std::size_t first = 0; first < states.size(); first += kGames) {
      std::array<Standing, kGames> standings{};
      const std::size_t games = std::min(kGames, states.size() - first);
      for (std::size_t game = 0; game < games; ++game) {
        State& state = states[first + game];
        standings[game] = {state.card, state.score};
        state.cache = {&plans[first / kGames], game};
      }
      planner_(std::span(standings).first(games), plans[first / kGames]);
    }
  }

  static Stage stage(int rolls_left) { return rolls_left; }
  static TurnCache cache(const Scorecard& /*card*/) { return {}; }
  const void* address(Stage /*stage*/, const Position<TurnCache>& at) const {
    return &kept_[at.hand];
  }
  int choose(Stage stage, const Position<TurnCache>& at, const Scorer& /*scorer*/,
             Rng& /*rng*/) const {
    const std::uint16_t choice = at.cache.plans->choices[stage][at.hand][at.cache.game];
    if (stage == 0) return choice;
    return static_cast<int>(std::ranges::find(kept_[at.hand], choice) - kept_[at.hand].begin());
  }

 private:
  Planner planner_;
  std::vector<std::array<std::uint16_t, kSubsets>> kept_;  // by the hand and the subset
};

}  // namespace alea::sim::yahtzee
