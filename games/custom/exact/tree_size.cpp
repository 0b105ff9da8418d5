#include "games/custom/exact/tree_size.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "games/custom/sample.hpp"

namespace alea::exact {
namespace {

class HistoryCounter {
 public:
  struct Counts {
    double all = 0;
    double by_choices = 0;  // for the dice that leave the most
  };

  HistoryCounter(const StateSpace& space, NextChoices& next, const CustomGame& game)
      : space_(space),
        next_(next),
        game_(game),
        known_(space.nodes.size()),
        is_met_(known_.size()) {}

  Counts from(StateSpace::Id node, int depth) {
    Counts counts;
    for (const NextChoices::Reached& reached : next_.from(node).choices) {
      const Counts own = at(reached.choice, depth);
      counts = {counts.all + own.all, std::max(counts.by_choices, own.by_choices)};
    }
    return counts;
  }

 private:
  Counts at(StateSpace::Id choice, int depth) {
    if (known_[choice].all > 0) return known_[choice];
    if (is_met_[choice]) refuse_loop(choice);
    if (depth > kMostChoicesInAGame) refuse_long_game();
    is_met_[choice] = true;
    Counts counts;
    for (const StateSpace::Id to : space_.edges_of(choice)) {
      const Counts later = from(to, depth + 1);
      counts = {counts.all + 1 + later.all, counts.by_choices + 1 + later.by_choices};
    }
    return known_[choice] = counts;
  }

  [[noreturn]] void refuse_loop(StateSpace::Id choice) const {
    throw TooLarge(fmt::format(
        "too large to solve: play can come back to a choice in the step from {}, and a seat "
        "remembers every time round, so there is no last history; set `max_steps` in the game, or "
        "solve one round of it",
        game_.state_text(space_.start_of(space_.nodes[choice].state).state)));
  }

  const StateSpace& space_;
  NextChoices& next_;
  const CustomGame& game_;
  std::vector<Counts> known_;
  std::vector<bool> is_met_;
};

}  // namespace

void refuse_tree_of(const char* how, double histories) {
  constexpr double kLargestShown = 1e300;
  throw TooLarge(fmt::format(
      "too large to solve: it has {} {:.2g} histories. The limits are {} histories, and {} options "
      "over all that the seats can know",
      histories < kLargestShown ? how : "over", std::min(histories, kLargestShown),
      with_commas(kMostHistories), with_commas(kMostSequences)));
}

void refuse_long_game() {
  throw TooLarge(
      fmt::format("too large to solve: a game can have more than {} choices", kMostChoicesInAGame));
}

// Knuth's estimate: the product of the numbers of options along a random game has the number of
// ways to choose as its mean. By Markov's inequality, it is seldom far too high.
void refuse_if_a_sample_is_too_large(const CustomGame& game, std::span<const CustomPolicy> seats) {
  constexpr int kGames = 2000;
  constexpr int kStepsOfAGame = 16;  // a game that goes on may loop, which has its own refusal
  constexpr double kMargin = 1000;
  const auto stepper = game.stepper(seats);
  double mean = 0;
  for (int number = 0; number < kGames; ++number) {
    double ways = 0;
    stepper->attempt([&] {
      SampleActions actions(seats, number);
      Step step(game.scores, actions, log_for(seats));
      stepper->go_to({});
      for (int steps = 0; !step.over() && steps < kStepsOfAGame; ++steps) stepper->play(step);
      ways = actions.open_ways();
    });
    mean += ways / kGames;
  }
  if (mean > kMargin * kMostHistories) refuse_tree_of("over", mean / kMargin);
}

double checked_histories(const StateSpace& space, NextChoices& next, const CustomGame& game) {
  const HistoryCounter::Counts counts = HistoryCounter(space, next, game).from(0, 0);
  if (counts.by_choices > kMostHistories) refuse_tree_of("about", counts.all);
  return counts.all;
}

}  // namespace alea::exact
