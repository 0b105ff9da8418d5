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
        "remembers every time round, so there is no last history; set a small `max_steps` in the "
        "game, or "
        "solve one round of it",
        game_.state_text(space_.start_of(space_.nodes[choice].state).state)));
  }

  const StateSpace& space_;
  NextChoices& next_;
  const CustomGame& game_;
  std::vector<Counts> known_;
  std::vector<bool> is_met_;
};

// A game after one more step. It has no ways if it has ended.
struct Continued {
  std::string state;
  double ways = 0;
};

// As many states as there are games, each in proportion to its ways. None if all have ended.
Names resampled(const std::vector<Continued>& games, double total) {
  Names states;
  double passed = 0;
  for (std::size_t i = 0; i < games.size() && total > 0; ++i) {
    passed += games[i].ways;
    states.resize(std::llround(static_cast<double>(games.size()) * (passed / total)),
                  games[i].state);
  }
  return states;
}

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
// ways to choose as its mean. Resampling after each step keeps to the games that matter to that
// mean. By Markov's inequality, the estimate is seldom far too high.
void refuse_if_a_sample_is_too_large(const CustomGame& game, std::span<const CustomPolicy> seats) {
  constexpr std::size_t kGames = 256;
  constexpr int kStepsOfAGame = 100;
  constexpr double kMargin = 1000;
  const auto stepper = game.stepper(seats);
  Names states(kGames);
  double ways = 1;
  double most_ways = 1;
  for (int number = 0; number < kStepsOfAGame && !states.empty(); ++number) {
    std::vector<Continued> games(kGames);
    for (std::size_t i = 0; i < kGames; ++i) {
      stepper->attempt([&] {
        SampleActions actions(seats, (number * kGames) + i);
        Step step(game.scores, actions, log_for(seats));
        stepper->go_to(states[i], number);
        stepper->play(step);
        games[i] = step.over() ? Continued()
                               : Continued{std::string(stepper->state()), actions.open_ways()};
      });
    }
    double total = 0;
    for (const Continued& each : games) total += each.ways;
    ways *= total / kGames;
    most_ways = std::max(most_ways, ways);
    states = resampled(games, total);
  }
  if (most_ways > kMargin * kMostHistories) refuse_tree_of("over", most_ways / kMargin);
}

double checked_histories(const StateSpace& space, NextChoices& next, const CustomGame& game) {
  const HistoryCounter::Counts counts = HistoryCounter(space, next, game).from(0, 0);
  if (counts.by_choices > kMostHistories) refuse_tree_of("about", counts.all);
  return counts.all;
}

}  // namespace alea::exact
