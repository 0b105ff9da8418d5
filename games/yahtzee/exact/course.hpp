// The course of a whole game under one strategy: chance flows forward through the scorecards, a
// turn at a time.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "alea/exact/games/yahtzee/cards.hpp"
#include "alea/exact/games/yahtzee/spread.hpp"
#include "alea/exact/games/yahtzee/turn.hpp"
#include "alea/model/solution.hpp"

namespace alea::exact::yahtzee {

struct Course {
  std::vector<std::vector<double>> entries;  // the chance of each entry, by turn
  Spread upper_bonus;                        // 1 if it is earned
  Spread yahtzee_bonuses;
  std::optional<Spread> scores;  // unless they were not wanted, or were too much for the effort
};

// The scorecards of one page that the strategy can reach, and how it plays each.
struct Visits {
  std::vector<Scorecard> cards;
  std::vector<double> chances;
  std::vector<const Moves*> moves;
};

struct FirstTurn {
  Scorecard card;
  Moves moves;
};

struct Following {
  Effort effort;
  bool scores = true;
  std::function<void(const Visits&)> watch;  // may be empty; called on any thread
  // Starts from a later scorecard, with its turn given. Only `watch` then sees anything of use.
  std::optional<FirstTurn> first_turn;
};

// All that the bonuses and the policy depend on.
Detail detail_for(const Yahtzee& game, const YahtzeePolicy& policy);

// Throws TooLarge if even the course without scores is beyond the effort.
Course follow(const Scoring& scoring, const YahtzeePolicy& policy, const Following& following);

}  // namespace alea::exact::yahtzee
