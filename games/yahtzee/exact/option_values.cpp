#include "alea/exact/games/yahtzee/option_values.hpp"

#include <algorithm>

#include "alea/exact/games/yahtzee/best.hpp"
#include "alea/exact/games/yahtzee/words.hpp"

namespace alea::exact::yahtzee {

std::vector<Option> weighed_options(const Scoring& scoring, const Scorecard& card, int hand,
                                    int rolls_left, Rewards rewards) {
  const Prospects prospects = best_prospects(scoring, card, std::move(rewards));
  std::vector<Option> options;
  Weigher(scoring, card.open, &prospects).weigh({&card, 1}, [&](const Stage& stage) {
    if (stage.rolls_left != rolls_left) return;
    for (const int number : options_at(scoring, card.open, hand, rolls_left)) {
      options.push_back({number, stage.options[number].at[0]});
    }
  });
  return options;
}

OptionWorths::OptionWorths(const Scoring& scoring, const Scorecard& card, int hand, int rolls_left,
                           int score, const std::vector<Option>& options)
    : scoring_(scoring),
      card_(card),
      hand_(hand),
      rolls_left_(rolls_left),
      score_(score),
      options_(options.size()) {
  std::ranges::transform(options, options_.begin(), &Option::number);
}

std::vector<Cell> OptionWorths::own(const Metric& metric, const YahtzeePolicy& policy) {
  const int earned = so_far(metric);
  if (refusal_) std::rethrow_exception(refusal_);
  try {
    if (!own_play_) own_play_.emplace(scoring_, policy, card_, rolls_left_, options_);
  } catch (const InputError&) {
    refusal_ = std::current_exception();
    throw;
  }
  return own_play_->values(metric, earned);
}

std::vector<Cell> OptionWorths::best(const Metric& metric, double sign) const {
  const int earned = so_far(metric);
  const std::vector<Option> weighed = weighed_options(scoring_, card_, hand_, rolls_left_,
                                                      rewards_of(scoring_, metric).times(sign));
  std::vector<Cell> cells(options_.size());
  std::ranges::transform(options_, cells.begin(), [&](int option) {
    return earned + (sign * std::ranges::find(weighed, option, &Option::number)->worth);
  });
  return cells;
}

int OptionWorths::so_far(const Metric& metric) const {
  const int box = metric.variable - Yahtzee::kBoxPoints;
  if (box >= 0 && !has(card_.open, box)) throw InputError("that box is already filled");
  return rewards_so_far(scoring_, metric, card_, score_);
}

}  // namespace alea::exact::yahtzee
