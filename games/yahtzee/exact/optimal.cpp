#include "games/yahtzee/exact/optimal.hpp"

#include <ranges>

#include "core/parallel.hpp"

namespace alea::exact::yahtzee {
namespace {

// Works back from the last turn. Fills in `values` and `table`, either of which may be null.
void backward_induction(const Scoring& scoring, const StateSpace& states, ValueFunction* values,
                        const ChoiceTable* table) {
  const auto solve_block = [&](BoxSet open) {
    const Backup backup(scoring, open, values);
    in_lanes(states.block(open), [&](std::span<const Scorecard> some, std::size_t /*first*/) {
      const Lanes value =
          table != nullptr ? backup.evaluate_and_choose(some, *table) : backup.evaluate(some);
      for (std::size_t lane = 0; lane < some.size() && values != nullptr; ++lane) {
        values->to_come[states.index().number(some[lane])] = value.at[lane];
      }
    });
  };
  for (const auto& blocks : states.turns() | std::views::reverse | std::views::drop(1)) {
    in_parallel(blocks.size(), [&](std::size_t block) { solve_block(blocks[block]); });
  }
}

ValueFunction zero_values(const Yahtzee& game, const Scorecard& start, Rewards rewards) {
  return {StateSpace(game, start, abstraction_for_rules(game)), std::move(rewards)};
}

}  // namespace

ValueFunction optimal_values(const Scoring& scoring, const Scorecard& start, Rewards rewards) {
  ValueFunction values = zero_values(scoring.game, start, std::move(rewards));
  backward_induction(scoring, values.states, &values, nullptr);
  return values;
}

YahtzeePolicy optimal_policy(const Scoring& scoring, const Scorecard& start) {
  ValueFunction values = zero_values(scoring.game, start, rewards_of(scoring, score_metric()));
  ChoiceTable table(values.states.index(), scoring.game.rolls);
  backward_induction(scoring, values.states, &values, &table);
  return {.table = std::move(table), .mean_score = values.of(start)};
}

ChoiceTable greedy_table(const Scoring& scoring, const Scorecard& start) {
  const StateSpace states(scoring.game, start, {});
  ChoiceTable table(states.index(), scoring.game.rolls);
  backward_induction(scoring, states, nullptr, &table);
  return table;
}

}  // namespace alea::exact::yahtzee
