#include "alea/exact/games/yahtzee/best.hpp"

#include <ranges>

#include "alea/model/parallel.hpp"

namespace alea::exact::yahtzee {
namespace {

// From the last turn back. `prospects` are filled in, if they count; so is the table, if given.
void weigh_all(const Scoring& scoring, const Cards& cards, Prospects* prospects,
               const ChoiceTable* table) {
  const auto weigh_page = [&](BoxSet open) {
    const Weigher weigher(scoring, open, prospects);
    in_lanes(cards.page(open), [&](std::span<const Scorecard> some, std::size_t /*first*/) {
      const Lanes worth =
          table != nullptr ? weigher.weigh_and_choose(some, *table) : weigher.weigh(some);
      for (std::size_t lane = 0; lane < some.size() && prospects != nullptr; ++lane) {
        prospects->to_come[cards.index().number(some[lane])] = worth.at[lane];
      }
    });
  };
  for (const auto& pages : cards.turns() | std::views::reverse | std::views::drop(1)) {
    in_parallel(pages.size(), [&](std::size_t page) { weigh_page(pages[page]); });
  }
}

Prospects no_prospects(const Yahtzee& game, const Scorecard& start, Rewards rewards) {
  return {Cards(game, start, detail_of_rules(game)), std::move(rewards)};
}

}  // namespace

Prospects best_prospects(const Scoring& scoring, const Scorecard& start, Rewards rewards) {
  Prospects prospects = no_prospects(scoring.game, start, std::move(rewards));
  weigh_all(scoring, prospects.cards, &prospects, nullptr);
  return prospects;
}

YahtzeePolicy optimal_policy(const Scoring& scoring, const Scorecard& start) {
  Prospects prospects = no_prospects(scoring.game, start, score_rewards(scoring));
  ChoiceTable table(prospects.cards.index(), scoring.game.rolls);
  weigh_all(scoring, prospects.cards, &prospects, &table);
  return {.table = std::move(table), .mean_score = prospects.of(start)};
}

ChoiceTable greedy_table(const Scoring& scoring, const Scorecard& start) {
  const Cards cards(scoring.game, start, {});
  ChoiceTable table(cards.index(), scoring.game.rolls);
  weigh_all(scoring, cards, nullptr, &table);
  return table;
}

}  // namespace alea::exact::yahtzee
