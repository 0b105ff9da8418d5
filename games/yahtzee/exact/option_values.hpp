// What the options in one situation are worth in any of the game's metrics.
#pragma once

#include <exception>
#include <optional>
#include <vector>

#include "alea/exact/games/yahtzee/own_play.hpp"
#include "alea/exact/games/yahtzee/rewards.hpp"

namespace alea::exact::yahtzee {

struct Option {
  int number;
  double worth;
};

// What each is worth in the rewards to come, with the best play for them after it.
std::vector<Option> weighed_options(const Scoring& scoring, const Scorecard& card, int hand,
                                    int rolls_left, Rewards rewards);

// A cell for each of the options, as `OptionValues` gives them.
class OptionWorths {
 public:
  OptionWorths(const Scoring& scoring, const Scorecard& card, int hand, int rolls_left, int score,
               const std::vector<Option>& options);

  // Always for the same policy.
  std::vector<Cell> own(const Metric& metric, const YahtzeePolicy& policy);
  // Of an additive metric.
  std::vector<Cell> best(const Metric& metric, double sign) const;

 private:
  int so_far(const Metric& metric) const;

  const Scoring& scoring_;
  Scorecard card_;
  int hand_;
  int rolls_left_;
  int score_;
  std::vector<int> options_;
  std::optional<OwnPlay> own_play_;
  std::exception_ptr refusal_;
};

}  // namespace alea::exact::yahtzee
