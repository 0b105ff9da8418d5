// What the choices in one situation are worth, when a given strategy makes the choices after them.
#pragma once

#include <span>
#include <vector>

#include "alea/exact/games/yahtzee/course.hpp"
#include "alea/model/explanation.hpp"

namespace alea::exact::yahtzee {

class OwnPlay {
 public:
  // Finds the scorecards that can follow, and how the policy ends a turn on each. Throws TooLarge
  // if they are too many.
  OwnPlay(const Scoring& scoring, const YahtzeePolicy& policy, const Scorecard& card,
          int rolls_left, std::span<const int> options);

  // A cell for each option, in a game that has `so_far` of the metric's rewards.
  std::vector<Cell> values(const Metric& metric, int so_far) const;

 private:
  struct Page {
    std::vector<Scorecard> cards;
    std::vector<std::size_t> plays;            // by card: its place in `endings`
    std::vector<std::vector<Ending>> endings;  // the ways in which its cards are played
  };

  void note(const Visits& visits);

  const Scoring& scoring_;
  Scorecard start_;
  Cards cards_;
  std::vector<std::vector<Ending>> options_;
  std::vector<Page> pages_;  // by the open boxes
};

}  // namespace alea::exact::yahtzee
