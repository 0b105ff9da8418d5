#include "games/yahtzee/exact/backup.hpp"

#include <algorithm>

#include "games/yahtzee/exact/passes.hpp"

namespace alea::exact::yahtzee {

Backup::Backup(const Scoring& scoring, BoxSet open, const ValueFunction* values)
    : scoring_(scoring), open_(open), values_(values), offers_(offer_lists(scoring, open)) {}

void Backup::evaluate_entries(std::span<const Scorecard> cards, Lanes* value) const {
  const std::vector<Entry>& entries = scoring_.entries();
  const bool extras = !has(open_, scoring_.game.yahtzee_box);
  Lanes later{};
  for (int e = 0; e < std::ssize(entries); ++e) {
    const Entry& entry = entries[e];
    if (!has(open_, entry.box) || (entry.is_extra_yahtzee && !extras)) continue;
    if (values_ != nullptr && (e == 0 || !same_successor(entry, entries[e - 1], scoring_.game))) {
      for (std::size_t lane = 0; lane < cards.size(); ++lane) {
        const Effect effect = scoring_.effect(cards[lane], entry);
        later.at[lane] = values_->rewards.for_bonuses(effect) + values_->of(effect.next);
      }
    }
    const double reward = values_ != nullptr ? values_->rewards.entries[e] : entry.points;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      value[e].at[lane] = reward + later.at[lane];
    }
  }
}

Lanes Backup::evaluate(std::span<const Scorecard> cards,
                       const std::function<void(const Stage&)>& watch) const {
  KeepLanes options;  // there are fewer entries than keeps
  KeepLanes best;
  evaluate_entries(cards, options.data());
  take_best(offers_, options.data(), best.data());
  if (watch) watch({0, options.data(), best.data()});
  for (int rolls_left = 1; rolls_left < scoring_.game.rolls; ++rolls_left) {
    take_mean(passes().roll, best.data(), best.data());
    if (watch) options = best;
    take_best(passes().drop_die, best.data(), best.data());
    if (watch) watch({rolls_left, options.data(), best.data()});
  }
  return weighted_sum(hands().first_roll, &best[kParts]);
}

Lanes Backup::evaluate_and_choose(std::span<const Scorecard> cards,
                                  const ChoiceTable& table) const {
  std::array<Labels, kHands> cells;
  return evaluate(cards, [&](const Stage& stage) {
    const ChoiceTable::Field field = table.field(stage.rolls_left);
    if (field.shift == 0) cells = {};
    label_best(stage.rolls_left > 0 ? passes().keeps : offers_, stage.options, stage.best,
               field.shift, cells.data());
    const int next = stage.rolls_left + 1;
    if (next < scoring_.game.rolls && table.field(next).plane == field.plane) return;
    for (std::size_t lane = 0; lane < cards.size(); ++lane) {
      std::ranges::transform(cells, table.row(cards[lane]) + field.plane, [&](const Labels& cell) {
        return static_cast<ChoiceTable::Cell>(cell.at[lane]);
      });
    }
  });
}

}  // namespace alea::exact::yahtzee
