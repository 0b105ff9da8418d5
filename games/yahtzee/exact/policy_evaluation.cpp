#include "games/yahtzee/exact/policy_evaluation.hpp"

#include <cmath>
#include <map>

#include "core/parallel.hpp"
#include "exact/valuation.hpp"
#include "games/yahtzee/exact/rewards.hpp"

namespace alea::exact::yahtzee {
namespace {

constexpr double kMostNumbersInATurn = 1e8;  // eight bytes each, in each of two turns

// What a state must store to give a metric. For a mean, it is the expected future reward, and for a
// standard deviation the second moment too. For the probability of a total, it is that probability
// for each amount of reward gained since the start, up to the amount that decides it.
using ValueVector = std::vector<double>;

class MetricRecursion {
 public:
  MetricRecursion(const Metric& metric, int so_far)
      : kind_(is_additive(metric) ? MetricKind::mean : metric.kind), so_far_(so_far) {
    at_the_end_.resize(kind_ == MetricKind::deviation ? 2 : 1);
    if (kind_ != MetricKind::chance) return;
    at_the_end_ = {final_value(metric, so_far)};
    for (std::int64_t total = so_far + 1; total <= deciding_total(metric); ++total)
      at_the_end_.push_back(final_value(metric, total));
  }

  const ValueVector& at_the_end() const { return at_the_end_; }

  // Adds a turn that earns the reward with this chance, and leads to `later`.
  void add(ValueVector& sum, double chance, double reward, const ValueVector& later) const {
    if (kind_ == MetricKind::chance) {
      const std::size_t step = std::min(static_cast<std::size_t>(reward), sum.size());
      const std::size_t open = sum.size() - step;
      for (std::size_t i = 0; i < open; ++i) sum[i] += chance * later[i + step];
      for (std::size_t i = open; i < sum.size(); ++i) sum[i] += chance * at_the_end_.back();
      return;
    }
    sum[0] += chance * (reward + later[0]);
    if (kind_ == MetricKind::deviation)
      sum[1] += chance * ((reward * (reward + (2 * later[0]))) + later[1]);
  }

  double value_of(const ValueVector& values) const {
    if (kind_ == MetricKind::chance) return values[0];
    if (kind_ == MetricKind::mean) return so_far_ + values[0];
    constexpr double kRounding = 1e-13;
    const double variance = values[1] - (values[0] * values[0]);
    return variance > kRounding * values[1] ? std::sqrt(variance) : 0;
  }

 private:
  MetricKind kind_;
  int so_far_;
  ValueVector at_the_end_;
};

}  // namespace

PolicyEvaluation::PolicyEvaluation(const Scoring& scoring, const YahtzeePolicy& policy,
                                   const Scorecard& card, int rolls_left,
                                   std::span<const int> options)
    : scoring_(scoring),
      start_(card),
      states_(scoring.game, card, abstraction_for(scoring.game, policy)),
      blocks_(card.open + 1) {
  const TurnPlayer player(scoring, policy);
  FirstTurn any_option = {card, Moves(1)};
  for (const int option : options) {
    const Moves moves = player.play_after(card, rolls_left, option);
    options_.push_back(endings_of(moves, scoring.entries().size()));
    any_option.moves[0].insert(any_option.moves[0].end(), moves[0].begin(), moves[0].end());
  }
  forward_pass(scoring, policy,
               {.scores = false,
                .watch = [this](const Occupancy& block) { record(block); },
                .first_turn = any_option});
}

void PolicyEvaluation::record(const Occupancy& occupancy) {
  Block& block = blocks_[occupancy.cards[0].open];
  block.cards = occupancy.cards;
  std::map<const Moves*, std::size_t> places;
  for (const Moves* moves : occupancy.moves) {
    const auto [place, is_new] = places.try_emplace(moves, block.endings.size());
    if (is_new) block.endings.push_back(endings_of(*moves, scoring_.entries().size()));
    block.plays.push_back(place->second);
  }
}

std::vector<Cell> PolicyEvaluation::values(const Metric& metric, int so_far) const {
  const Rewards rewards = rewards_of(scoring_, metric);
  const MetricRecursion recursion(metric, so_far);
  const std::size_t width = recursion.at_the_end().size();
  for (const std::vector<BoxSet>& turn : states_.turns()) {
    std::size_t numbers = 0;
    for (const BoxSet open : turn) numbers += width * blocks_[open].cards.size();
    if (static_cast<double>(numbers) > kMostNumbersInATurn)
      throw TooLarge("too large to solve exactly; compare with a smaller total");
  }

  std::vector<ValueVector> by_card(states_.index().size);
  const auto backed_up = [&](const Scorecard& card, std::span<const Ending> endings) {
    ValueVector sum(width);
    for (const auto [entry, chance] : endings) {
      const Effect effect = scoring_.effect(card, scoring_.entries()[entry]);
      recursion.add(sum, chance, rewards.entries[entry] + rewards.for_bonuses(effect),
                    effect.next.open == 0 ? recursion.at_the_end()
                                          : by_card[states_.index().number(effect.next)]);
    }
    return sum;
  };
  const auto& turns = states_.turns();
  for (std::size_t turn = turns.size() - 1; turn-- > 1;) {
    in_parallel(turns[turn].size(), [&](std::size_t i) {
      const Block& block = blocks_[turns[turn][i]];
      for (std::size_t card = 0; card < block.cards.size(); ++card) {
        by_card[states_.index().number(block.cards[card])] =
            backed_up(block.cards[card], block.endings[block.plays[card]]);
      }
    });
    for (const BoxSet open : turns[turn + 1]) {
      for (const Scorecard& card : blocks_[open].cards)
        by_card[states_.index().number(card)] = ValueVector();
    }
  }

  std::vector<Cell> cells;
  cells.reserve(options_.size());
  for (const std::vector<Ending>& endings : options_)
    cells.emplace_back(recursion.value_of(backed_up(start_, endings)));
  return cells;
}

}  // namespace alea::exact::yahtzee
