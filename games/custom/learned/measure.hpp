// Sample games that tell training about the game, and about the player so far.
#pragma once

#include <functional>
#include <optional>

#include "games/custom/learned/self_play.hpp"

namespace alea::learning {

// What games are like under some way of playing. The counts are means for a game.
struct GameSample {
  double steps = 0;
  double choices = 0;
  double options = 0;
  double share_cut = 0;
  bool reached_max_steps = false;
  OutputScale scale;  // of the reward to come at a choice
};

// Shows the surveyor the afterstates of some games. With no chooser, they are played at random.
GameSample survey_games(const CustomGame& game, const Lookahead& lookahead, Surveyor& surveyor,
                        std::optional<Chooser> chooser);

struct TestResult {
  double reward = 0;  // the tested player's mean
  double error = 0;
  double share_cut = 0;
};

// The tested player takes each seat in turn, and its opponent has the others.
TestResult test_games(const CustomGame& game, const Lookahead& lookahead, const Chooser& tested,
                      const Chooser& opponent, std::int64_t games, std::int64_t longest);

}  // namespace alea::learning
